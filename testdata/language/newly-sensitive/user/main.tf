resource "aws_iam_user_login_profile" "user" {
  user = "u"
}

output "login" {
  value = { name = aws_iam_user_login_profile.user.user, password = aws_iam_user_login_profile.user.password }
}
