variable "name" {
  default = null
}

resource "aws_s3_bucket" "this" {
  bucket        = var.name
  bucket_prefix = var.name == null ? "data-" : null
  request_payer = "Requester"
}
