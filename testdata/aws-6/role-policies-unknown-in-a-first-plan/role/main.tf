variable "policy" { default = null }

resource "aws_iam_role" "this" {
  name               = "app"
  assume_role_policy = "{}"

  dynamic "inline_policy" {
    for_each = var.policy == null ? [] : [1]
    content {
      name   = "own"
      policy = var.policy
    }
  }
}
