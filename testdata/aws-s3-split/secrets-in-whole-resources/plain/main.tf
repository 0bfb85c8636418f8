variable "name" {}

resource "aws_s3_bucket" "this" {
  bucket = "b-${var.name}"

  versioning {
    enabled = true
  }
}
