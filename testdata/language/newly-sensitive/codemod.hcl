codemod "by-schema" {
  upgrade "aws" {
    from = 4
    to   = 5
  }
}
