variable "services" {
  type    = set(string)
  default = ["orders", "billing"]
}

module "network" {
  source = "../../modules/network"

  name = "prod"
  cidr = "10.0.0.0/16"
}

module "buckets" {
  source = "../../modules/bucket"
  for_each = {
    assets  = { origins = ["https://example.com", "https://example.org"], days = null }
    exports = { origins = [], days = 30 }
  }

  name        = "prod-${each.key}"
  versioned   = each.key == "assets"
  origins     = each.value.origins
  expire_days = each.value.days
}

module "services" {
  source   = "../../modules/service"
  for_each = var.services

  name        = each.value
  environment = "prod"
  cluster     = aws_ecs_cluster.main.name
  subnet_ids  = module.network.subnet_ids
}

module "api" {
  source = "../../modules/api"

  name  = "prod"
  stage = "v1"
}

resource "aws_ecs_cluster" "main" {
  name               = "prod"
  capacity_providers = ["FARGATE"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE"
    weight            = 1
  }
}

resource "aws_s3_bucket" "logs" {
  bucket = "prod-logs"
  acl    = "log-delivery-write"

  lifecycle_rule {
    enabled = true
    prefix  = "site/"

    transition {
      days          = 30
      storage_class = "STANDARD_IA"
    }
  }
}

resource "aws_s3_bucket" "site" {
  bucket = "prod-site"

  website {
    index_document = "index.html"
  }

  logging {
    target_bucket = aws_s3_bucket.logs.id
    target_prefix = "site/"
  }
}

resource "aws_s3_bucket_object" "index" {
  bucket       = aws_s3_bucket.site.id
  key          = "index.html"
  content      = "<h1>Hello</h1>"
  content_type = "text/html"
}

resource "aws_cloudwatch_log_group" "flow" {
  name = "/vpc/prod"
}

resource "aws_iam_role" "flow" {
  name = "prod-flow-logs"

  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "vpc-flow-logs.amazonaws.com" } }]
  })

  inline_policy {
    name = "write-logs"
    policy = jsonencode({
      Version   = "2012-10-17"
      Statement = [{ Effect = "Allow", Action = "logs:PutLogEvents", Resource = aws_cloudwatch_log_group.flow.arn }]
    })
  }
}

resource "aws_flow_log" "vpc" {
  vpc_id         = module.network.vpc_id
  traffic_type   = "REJECT"
  log_group_name = aws_cloudwatch_log_group.flow.name
  iam_role_arn   = aws_iam_role.flow.arn
}

resource "aws_db_subnet_group" "main" {
  name       = "prod"
  subnet_ids = module.network.subnet_ids
}

resource "aws_db_instance" "main" {
  identifier           = "prod"
  name                 = "shop"
  engine               = "postgres"
  instance_class       = "db.t3.micro"
  allocated_storage    = 20
  username             = "shop"
  password             = "not-a-real-one"
  db_subnet_group_name = aws_db_subnet_group.main.name
  skip_final_snapshot  = true
}

resource "aws_sns_topic" "alerts" {
  name = "prod-alerts"
}

resource "aws_cloudwatch_metric_alarm" "database" {
  alarm_name          = "prod-database-cpu"
  namespace           = "AWS/RDS"
  metric_name         = "CPUUtilization"
  statistic           = "Average"
  comparison_operator = "GreaterThanThreshold"
  threshold           = 80
  period              = 300
  evaluation_periods  = 2
  alarm_actions       = [aws_sns_topic.alerts.arn]
  dimensions          = { DBInstanceIdentifier = aws_db_instance.main.id }
}

resource "aws_kms_key" "main" {
  description = "prod"
}

resource "aws_dynamodb_table" "sessions" {
  name         = "prod-sessions"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"

  attribute {
    name = "id"
    type = "S"
  }
}

output "index_version" {
  value = aws_s3_bucket_object.index.etag
}
