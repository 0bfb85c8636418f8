resource "aws_s3_bucket" "only_there" {
  acl = "public-read"

  versioning {
    enabled = true
  }
}

resource "aws_s3_bucket" "opened" {
  acl = "public-read"
}

resource "aws_s3_bucket" "closed" {
  acl = "private"
}
