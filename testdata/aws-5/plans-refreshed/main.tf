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

data "aws_subnet_ids" "all" {
  vpc_id = aws_subnet.main.vpc_id
}

output "subnets" {
  value = data.aws_subnet_ids.all.ids
}

resource "aws_ecs_cluster" "main" {
  name               = "main"
  capacity_providers = ["FARGATE"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE"
  }
}

resource "aws_launch_template" "web" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "web" {
  min_size            = 0
  max_size            = 1
  vpc_zone_identifier = [aws_subnet.main.id]
  tags                = [{ key = "Name", value = "web", propagate_at_launch = true }]

  launch_template {
    id = aws_launch_template.web.id
  }
}
