terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}

variable "optional" {
  default = null
}

resource "aws_cur_report_definition" "optional" {
  s3_prefix = var.optional
}

resource "aws_elasticache_replication_group" "optional_strategy" {
  auth_token                 = "0123456789abcdef"
  auth_token_update_strategy = var.optional
}

resource "aws_elasticache_replication_group" "both_optional" {
  auth_token                 = var.optional
  auth_token_update_strategy = var.optional
}

resource "aws_cloudwatch_log_group" "elsewhere" {
  provider = aws.other
  name     = "flows"
}

resource "aws_flow_log" "main" {
  log_group_name = aws_cloudwatch_log_group.elsewhere.name
}

resource "aws_instance" "quoted" {
  network_interface {
    device_index          = 0
    network_interface_id  = "eni-1"
    delete_on_termination = "true"
  }
}
