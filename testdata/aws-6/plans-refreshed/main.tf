resource "aws_s3_bucket" "assets" {
  bucket = "assets"
}

resource "aws_s3_object" "config" {
  bucket       = aws_s3_bucket.assets.id
  key          = "config"
  content      = "text"
  content_type = "text/plain"
}

data "aws_s3_bucket_object" "config" {
  bucket = aws_s3_object.config.bucket
  key    = aws_s3_object.config.key
}

data "aws_s3_bucket_objects" "all" {
  bucket = aws_s3_object.config.bucket
}

output "objects" {
  value = [data.aws_s3_bucket_object.config.body, data.aws_s3_bucket_objects.all.keys]
}

resource "aws_cloudwatch_event_rule" "off" {
  name                = "off"
  schedule_expression = "rate(1 day)"
  is_enabled          = false
}

resource "aws_cloudwatch_event_rule" "on" {
  name                = "on"
  schedule_expression = "rate(1 day)"
  is_enabled          = true
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "main" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.0.0/24"
}

data "aws_s3_bucket" "assets" {
  bucket = aws_s3_bucket.assets.id
}

resource "aws_vpc" "other" {
  cidr_block = "10.1.0.0/16"
}

resource "aws_vpc_peering_connection" "peer" {
  vpc_id      = aws_vpc.main.id
  peer_vpc_id = aws_vpc.other.id
  auto_accept = true
}

data "aws_vpc_peering_connection" "peer" {
  id = aws_vpc_peering_connection.peer.id
}

data "aws_vpc_endpoint_service" "s3" {
  service      = "s3"
  service_type = "Gateway"
}

output "regions" {
  value = [aws_s3_bucket.assets.region, data.aws_s3_bucket.assets.region, data.aws_vpc_peering_connection.peer.region, data.aws_vpc_endpoint_service.s3.region]
}

data "aws_ami" "amazon" {
  most_recent = true

  filter {
    name   = "name"
    values = ["amzn*"]
  }

  filter {
    name   = "owner-alias"
    values = ["amazon"]
  }
}

output "image" {
  value = data.aws_ami.amazon.id
}

resource "aws_cognito_user_pool" "users" {
  name = "users"
  tags = { Team = "shop" }
}

data "aws_cognito_user_pool" "users" {
  user_pool_id = aws_cognito_user_pool.users.id
}

output "tags" {
  value = data.aws_cognito_user_pool.users.user_pool_tags
}

resource "aws_iam_role" "app" {
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "batch.amazonaws.com" } }] })
}

resource "aws_cloudwatch_log_group" "flows" {
  name = "flows"
}

resource "aws_flow_log" "all" {
  vpc_id         = aws_vpc.main.id
  traffic_type   = "ALL"
  iam_role_arn   = aws_iam_role.app.arn
  log_group_name = aws_cloudwatch_log_group.flows.name
}

resource "aws_batch_compute_environment" "main" {
  compute_environment_name = "main"
  type                     = "UNMANAGED"
  service_role             = aws_iam_role.app.arn
}

resource "aws_batch_job_queue" "jobs" {
  name                 = "jobs"
  priority             = 1
  state                = "ENABLED"
  compute_environments = [aws_batch_compute_environment.main.arn]
}

output "queue" {
  value = aws_batch_job_queue.jobs.id
}

variable "indexes" {
  default = { sorted = "id", unsorted = "" }
}

resource "aws_dynamodb_table" "orders" {
  name         = "orders"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"

  attribute {
    name = "id"
    type = "S"
  }

  attribute {
    name = "user"
    type = "S"
  }

  global_secondary_index {
    name            = "hashed"
    hash_key        = "user"
    projection_type = "ALL"
  }

  global_secondary_index {
    name            = "ranged"
    hash_key        = "user"
    range_key       = "id"
    projection_type = "ALL"
  }

  dynamic "global_secondary_index" {
    for_each = var.indexes

    content {
      name            = global_secondary_index.key
      hash_key        = "user"
      range_key       = global_secondary_index.value
      projection_type = "KEYS_ONLY"
    }
  }
}

output "key" {
  value = aws_s3_object.config.id
}
