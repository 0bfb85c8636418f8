variable "name" {}

variable "policy" {}

variable "policy_arn" {}

resource "aws_iam_role" "this" {
  name_prefix         = var.name
  managed_policy_arns = [var.policy_arn]

  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })

  inline_policy {
    name   = "own"
    policy = var.policy
  }
}
