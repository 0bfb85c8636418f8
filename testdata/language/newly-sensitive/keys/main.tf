resource "aws_iam_user_login_profile" "user" {
  user = "u"
}

resource "terraform_data" "refused" {
  for_each = toset([aws_iam_user_login_profile.user.password])
}

resource "terraform_data" "only_the_values" {
  for_each = { a = aws_iam_user_login_profile.user.password }
}

resource "terraform_data" "count_takes_it" {
  count = aws_iam_user_login_profile.user.password == "" ? 0 : 1
}
