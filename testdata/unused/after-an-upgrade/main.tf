terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.0" }
  }
}

variable "delay" {}

variable "kilobytes" {}

variable "name" {}

variable "never_read" {}

locals {
  bytes = var.kilobytes * 1024
}

resource "aws_sqs_queue" "a" {
  name             = var.name
  delay_seconds    = var.delay
  max_message_size = local.bytes
  tags             = { Name = var.name }
}
