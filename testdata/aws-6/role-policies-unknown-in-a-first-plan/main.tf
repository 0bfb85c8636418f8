resource "aws_iam_policy" "this" {
  policy = "{}"
}

module "role" {
  source = "./role"
  policy = aws_iam_policy.this.policy
}
