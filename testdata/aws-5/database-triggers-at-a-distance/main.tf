resource "aws_db_instance" "by_each" {
  identifier = "by-each"
}

resource "terraform_data" "by_each" {
  for_each         = { a = aws_db_instance.by_each.id }
  triggers_replace = each.value
}

resource "aws_db_instance" "by_call" {
  identifier = "by-call"
}

module "seed" {
  source   = "./seed"
  for_each = { a = aws_db_instance.by_call.id }
  database = each.value
}

resource "aws_db_instance" "watched" {
  identifier = "watched"
}

resource "aws_ssm_parameter" "watched" {
  name  = "watched"
  value = aws_db_instance.watched.id
}

resource "terraform_data" "watched" {
  lifecycle {
    replace_triggered_by = [aws_ssm_parameter.watched]
  }
}

resource "aws_db_instance" "computed" {
  identifier = "computed"
}

resource "aws_ssm_parameter" "computed" {
  name  = "computed"
  value = aws_db_instance.computed.id
}

resource "terraform_data" "computed" {
  triggers_replace = aws_ssm_parameter.computed.version
}

resource "aws_db_instance" "invoked" {
  identifier = "invoked"
}

resource "aws_lambda_invocation" "invoked" {
  input = jsonencode({ database = aws_db_instance.invoked.id })
}

resource "aws_db_instance" "unrelated" {
  identifier = "unrelated"
}

resource "aws_ssm_parameter" "unrelated" {
  name  = "unrelated"
  value = aws_db_instance.unrelated.id
}

resource "terraform_data" "unrelated" {
  triggers_replace = [aws_ssm_parameter.unrelated.name, aws_ssm_parameter.unrelated.arn]
}
