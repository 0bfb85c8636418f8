variable "user" {}

resource "aws_iam_user_login_profile" "user" {
  user = var.user
}

output "password" {
  value = aws_iam_user_login_profile.user.password
}
