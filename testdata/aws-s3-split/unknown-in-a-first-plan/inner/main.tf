variable "arn" { default = null }
variable "given" { default = null }
variable "list" { type = list(string) }
variable "set" { type = set(string) }

resource "aws_s3_bucket" "unknown-arn" {
  bucket = "unknown-arn"

  dynamic "cors_rule" {
    for_each = var.arn == null ? [] : [1]
    content {
      allowed_methods = ["GET"]
      allowed_origins = ["*"]
    }
  }
}

resource "aws_s3_bucket" "unknown-set" {
  bucket = "unknown-set"

  dynamic "cors_rule" {
    for_each = var.set
    content {
      allowed_methods = ["GET"]
      allowed_origins = ["*"]
    }
  }
}

resource "aws_s3_bucket" "known-input" {
  bucket = "known-input"

  dynamic "cors_rule" {
    for_each = var.given == null ? [] : [1]
    content {
      allowed_methods = ["GET"]
      allowed_origins = ["*"]
    }
  }
}

resource "aws_s3_bucket" "known-length" {
  bucket = "known-length"

  dynamic "cors_rule" {
    for_each = var.list
    content {
      allowed_methods = ["GET"]
      allowed_origins = ["*"]
    }
  }
}
