resource "aws_s3_bucket" "applied" {
  bucket = "applied"

  lifecycle_rule {
    enabled = true
    prefix  = "tmp/"

    expiration {
      days = 1
    }
  }

  lifecycle_rule {
    enabled = false
    prefix  = "old/"

    expiration {
      days = 90
    }
  }
}

resource "aws_s3_bucket" "reordered" {
  bucket = "reordered"

  lifecycle_rule {
    enabled = true
    prefix  = "tmp/"

    expiration {
      days = 1
    }
  }

  lifecycle_rule {
    enabled = false
    prefix  = "old/"

    expiration {
      days = 90
    }
  }
}

resource "aws_s3_bucket" "namesake" {
  bucket = "namesake"

  lifecycle_rule {
    enabled = true
    prefix  = "tmp/"

    expiration {
      days = 1
    }
  }

  lifecycle_rule {
    enabled = false
    prefix  = "old/"

    expiration {
      days = 90
    }
  }
}
