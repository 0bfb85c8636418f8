terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.0"
    }
  }
}

variable "optional" {
  default = null
}

resource "aws_s3_bucket" "optional" {
  bucket = "optional"

  replication_configuration {
    role = "arn:aws:iam::123456789012:role/replication"
    rules {
      status                           = "Enabled"
      delete_marker_replication_status = var.optional
      filter {
        prefix = "logs/"
      }
      destination {
        bucket = "arn:aws:s3:::copy"
        metrics {
          status  = var.optional
          minutes = var.optional
        }
      }
    }
  }
}

resource "aws_s3_bucket" "optional_filter" {
  bucket = "optional-filter"

  replication_configuration {
    role = "arn:aws:iam::123456789012:role/replication"
    rules {
      status = "Enabled"
      prefix = "logs/"
      dynamic "filter" {
        for_each = var.optional == null ? [] : [var.optional]
        content {
          prefix = filter.value
        }
      }
      destination {
        bucket = "arn:aws:s3:::copy"
      }
    }
  }
}
