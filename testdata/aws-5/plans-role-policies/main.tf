terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.0"
    }
  }
}

provider "aws" {}

locals {
  read = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
}

resource "aws_iam_policy" "read" {
  name   = "Read"
  policy = local.read
}

module "roles" {
  source   = "./role"
  for_each = toset(["web", "jobs"])

  name       = each.key
  policy     = local.read
  policy_arn = aws_iam_policy.read.arn
}
