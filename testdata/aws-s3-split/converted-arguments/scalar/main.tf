variable "shard" {
  type = string
}

resource "aws_s3_bucket" "this" {
  count  = var.shard == "1" ? 1 : 0
  bucket = "first"

  versioning {
    enabled = true
  }
}
