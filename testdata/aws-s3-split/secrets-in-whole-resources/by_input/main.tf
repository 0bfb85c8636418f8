variable "parameter" {}

resource "aws_s3_bucket" "this" {
  bucket = "b-${var.parameter.value}"

  versioning {
    enabled = true
  }
}
