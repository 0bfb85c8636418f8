resource "aws_s3_bucket" "this" {
  bucket_prefix = "a"

  versioning {
    enabled = true
  }
}

output "arn" {
  value = aws_s3_bucket.this.arn
}
