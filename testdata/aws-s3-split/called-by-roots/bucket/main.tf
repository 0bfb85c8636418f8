variable "name" {
  type = string
}

variable "versioned" {
  type    = bool
  default = true
}

locals {
  name = "${var.name}-data"
}

resource "aws_s3_bucket" "this" {
  bucket = local.name

  dynamic "versioning" {
    for_each = var.versioned ? [1] : []
    content {
      enabled = true
    }
  }
}
