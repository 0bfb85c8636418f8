provider "aws" {}

resource "aws_ssm_parameter" "all" {
  for_each = toset(["a"])
  name     = each.key
}

module "by_each" {
  source   = "./by_each"
  for_each = aws_ssm_parameter.all
  name     = each.value.value
}

module "by_input" {
  source    = "./by_input"
  parameter = aws_ssm_parameter.all["a"]
}

module "plain" {
  source   = "./plain"
  for_each = aws_ssm_parameter.all
  name     = each.value.name
}
