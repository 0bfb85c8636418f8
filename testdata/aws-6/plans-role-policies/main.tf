variable "create" {
  default = true
}

variable "extra" {
  type    = string
  default = null
}

variable "policies" {
  default = [{ name = "first", action = "s3:GetObject" }, { name = "second", action = "s3:PutObject" }]
}

variable "arns" {
  default = ["arn:aws:iam::123456789012:policy/Read"]
}

locals {
  trust = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
  read = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
}

resource "aws_iam_policy" "read" {
  name   = "Read"
  policy = local.read
}

resource "aws_iam_policy" "other" {
  name   = "Other"
  policy = local.read
}

resource "aws_iam_role" "written" {
  name                = "written"
  assume_role_policy  = local.trust
  managed_policy_arns = ["arn:aws:iam::123456789012:policy/Read", aws_iam_policy.other.arn]

  # For the nightly report.
  inline_policy {
    name   = "ReadReports"
    policy = local.read # Read only.
  }

  inline_policy {
    name   = "extra"
    policy = var.extra
  }

  dynamic "inline_policy" {
    for_each = var.create ? [1] : []
    content {
      name   = "switched"
      policy = local.read
    }
  }

  depends_on = [aws_iam_policy.read]
}

resource "aws_iam_role" "none" {
  name                = "none"
  assume_role_policy  = local.trust
  managed_policy_arns = []

  inline_policy {}
}

resource "aws_iam_role" "switched" {
  count = var.create ? 1 : 0

  name                = "switched"
  assume_role_policy  = local.trust
  managed_policy_arns = var.arns

  dynamic "inline_policy" {
    for_each = var.policies
    iterator = it
    content {
      name   = it.value.name
      policy = replace(local.read, "s3:GetObject", it.value.action)
    }
  }

  depends_on = [aws_iam_policy.read]
}

resource "aws_iam_role" "counted" {
  count = 2

  name                = "counted-${count.index}"
  assume_role_policy  = local.trust
  managed_policy_arns = concat([aws_iam_policy.other.arn], [aws_iam_policy.read.arn])

  dynamic "inline_policy" {
    for_each = var.policies
    content {
      name   = "${count.index}-${inline_policy.key}"
      policy = replace(local.read, "s3:GetObject", inline_policy.value.action)
    }
  }
}

resource "aws_iam_role" "each" {
  for_each = { a = var.arns, b = [] }

  name                = "each-${each.key}"
  assume_role_policy  = local.trust
  managed_policy_arns = each.value

  inline_policy {
    name   = each.key
    policy = local.read
  }

  depends_on = [aws_iam_policy.read]
}
