module "site" {
  source   = "./site"
  for_each = toset(["blue", "green"])

  name = each.key
}

resource "aws_s3_bucket_object" "readme" {
  bucket  = "docs"
  key     = "README"
  content = "Hello"
}

resource "aws_s3_bucket_object" "renamed" {
  bucket = "docs"
  key    = "LICENSE"
}

moved {
  from = aws_s3_bucket_object.old
  to   = aws_s3_bucket_object.renamed
}

output "key" {
  value = aws_s3_bucket_object.readme.id
}

output "version" {
  value = aws_s3_bucket_object.readme.version_id
}
