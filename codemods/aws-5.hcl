codemod "aws-5" {
}
