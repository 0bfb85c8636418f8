terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 4.0" }
  }
}

module "user" {
  source = "../user"
}

module "wrapped_secret" {
  source = "../wrap"
  value  = module.user.login.password
}

module "wrapped_name" {
  source = "../wrap"
  value  = module.user.login.name
}

resource "aws_iam_user_login_profile" "own" {
  for_each = toset(["a", "b"])
  user     = each.key
}

locals {
  passwords = { for name, profile in aws_iam_user_login_profile.own : name => profile.password }
  both      = { secret = "is ${local.passwords["a"]}", plain = "text" }
}

output "marked_through_locals" {
  value = local.both.secret
}

output "marked_through_modules" {
  value     = module.wrapped_secret.text
  sensitive = false
}

output "marked_whole_object" {
  value = aws_iam_user_login_profile.own["a"]
}

output "marked_once_for_two" {
  value = [module.user.login.password, local.passwords.b]
}

output "marked_condition" {
  value = local.passwords.a == "" ? "none" : "some"
}

output "marked_already" {
  value     = local.passwords
  sensitive = true
}

output "plain" {
  value = [
    local.both.plain,
    module.wrapped_name.text,
    keys(local.passwords),
    length(aws_iam_user_login_profile.own),
    nonsensitive(local.passwords.a),
    values(aws_iam_user_login_profile.own)[*].user,
  ]
}
