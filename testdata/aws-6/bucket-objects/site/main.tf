variable "name" {}

resource "aws_s3_bucket" "this" {
  bucket = "site-${var.name}"
}

resource "aws_s3_bucket_object" "pages" {
  for_each = fileset("${path.module}/pages", "*.html")

  bucket = aws_s3_bucket.this.id
  key    = each.value
  source = "${path.module}/pages/${each.value}"
}
