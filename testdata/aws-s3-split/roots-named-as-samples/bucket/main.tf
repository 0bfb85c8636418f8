variable "name" {}

resource "aws_s3_bucket" "this" {
  bucket = var.name

  versioning {
    enabled = true
  }
}
