variable "site" {
  type = object({ name = string })
}

resource "aws_s3_bucket" "this" {
  bucket = "site-${var.site.name}"

  versioning {
    enabled = true
  }
}
