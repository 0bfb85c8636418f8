resource "aws_iam_role" "this" {
  name               = "app"
  assume_role_policy = "{}"
  managed_policy_arns = [
    # Audit needs this,
    # until March.
    "arn:aws:iam::aws:policy/ReadOnlyAccess",
    "arn:aws:iam::aws:policy/SecurityAudit", # SEC-12
    # Add no more.
  ]
}
