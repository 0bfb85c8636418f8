codemod "aws-6" {
}
