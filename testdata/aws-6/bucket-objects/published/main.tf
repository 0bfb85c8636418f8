variable "bucket" {}

resource "aws_s3_bucket_object" "marker" {
  bucket = var.bucket
  key    = "marker"
}
