resource "aws_s3_bucket" "logs" {
  bucket = "logs"
  region = "eu-west-1"
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_ownership_controls" "logs" {
  bucket = aws_s3_bucket.logs.id
  region = "eu-west-1"

  rule {
    object_ownership = "ObjectWriter"
  }
}
