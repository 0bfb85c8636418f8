resource "aws_s3_bucket" "spelled" {
  bucket = "in-${md5(path.module)}"

  versioning {
    enabled = true
  }
}

resource "aws_s3_bucket" "opened" {
  bucket = "of-${filemd5("${path.module}/main.tf")}"

  versioning {
    enabled = true
  }
}
