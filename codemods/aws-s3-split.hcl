codemod "aws-s3-split" {
}
