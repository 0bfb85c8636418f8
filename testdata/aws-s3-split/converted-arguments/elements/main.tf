variable "flags" {
  type = map(string)
}

resource "aws_s3_bucket" "this" {
  for_each = { for name, flag in var.flags : name => flag if flag == "true" }
  bucket   = "flag-${each.key}"

  versioning {
    enabled = true
  }
}
