resource "aws_iam_role" "nameless" {
  inline_policy {
    policy = "{}"
  }
}

resource "aws_iam_role" "unknown_names" {
  dynamic "inline_policy" {
    for_each = aws_s3_bucket.all
    content {
      name   = inline_policy.value.id
      policy = "{}"
    }
  }
}

resource "aws_s3_bucket" "all" {
  count = 2
}

resource "aws_iam_role" "contested" {
  managed_policy_arns = ["arn:aws:iam::aws:policy/ReadOnlyAccess"]
}

resource "aws_iam_role_policy_attachment" "rival" {
  role       = aws_iam_role.contested.name
  policy_arn = "arn:aws:iam::aws:policy/SecurityAudit"
}

resource "aws_iam_role" "ignored" {
  managed_policy_arns = []

  lifecycle {
    ignore_changes = [managed_policy_arns]
  }
}
