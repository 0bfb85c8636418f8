terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 4.67" }
  }
}

resource "aws_iam_user_login_profile" "user" {
  user = "u"
}

resource "terraform_data" "gains_a_mark" {
  input = aws_iam_user_login_profile.user.password
}

resource "terraform_data" "gains_none" {
  input = nonsensitive(aws_iam_user_login_profile.user.password)

  provisioner "local-exec" {
    command = "echo ${aws_iam_user_login_profile.user.password}"
  }
}

resource "aws_ssm_parameter" "has_one_already" {
  name  = "p"
  type  = "SecureString"
  value = aws_iam_user_login_profile.user.password
}

resource "aws_sesv2_email_identity" "mail" {
  email_identity = "example.com"
}

output "block_that_the_provider_fills_in" {
  value = aws_sesv2_email_identity.mail.dkim_signing_attributes
}

output "plain" {
  value = aws_sesv2_email_identity.mail.dkim_signing_attributes[0].tokens
}
