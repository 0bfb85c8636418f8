resource "aws_s3_bucket_object" "old" {
  bucket = "code"
  key    = "old.zip"
}

resource "aws_s3_object" "new" {
  bucket = "code"
  key    = "new.zip"
}

resource "terraform_data" "deploy" {
  lifecycle {
    replace_triggered_by = [aws_s3_bucket_object.old.id, aws_s3_object.new.id]
  }
}

output "keys" {
  value = [aws_s3_bucket_object.old.id, aws_s3_object.new.id]
}
