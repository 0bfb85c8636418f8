variable "sites" {
  type = map(object({ name = string }))
}

resource "aws_s3_bucket" "this" {
  for_each = var.sites
  bucket   = "site-${each.value.name}"

  versioning {
    enabled = true
  }
}
