variable "name" {}

resource "aws_iam_role" "this" {
  name                = var.name
  managed_policy_arns = []
}
