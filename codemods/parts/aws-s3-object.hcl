# The provider cannot move state between the two types, and destroying the old resource would delete the object.
codemod "aws-s3-object" {
  resource "aws_s3_bucket_object" {
    atomic = true

    retype {
      to     = "aws_s3_object"
      import = "${has(owner(self.bucket, "aws_s3_bucket.id")) ? owner(self.bucket, "aws_s3_bucket.id").bucket : self.bucket}/${self.key}"
      upsert = true
      unsafe = "The plan uploads the content again, since an import does not read it. With versioning, that adds a version, and the update fires any replace_triggered_by that names the object."
    }
    # source: internal/service/s3/bucket_object.go sets `id` to the key. From version 6, object.go sets it to BUCKET/KEY.
    redirect "id" {
      to     = "key"
      impact = "deprecated"
    }
  }
}
