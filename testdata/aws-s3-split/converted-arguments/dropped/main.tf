variable "site" {
  type = object({ size = number })
}

resource "aws_s3_bucket" "this" {
  bucket = "site-${try(var.site.name, "default")}"

  versioning {
    enabled = true
  }
}
