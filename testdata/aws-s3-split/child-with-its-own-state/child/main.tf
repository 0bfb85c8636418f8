resource "aws_s3_bucket" "this" {
  bucket = "a"

  versioning {
    enabled = true
  }
}
