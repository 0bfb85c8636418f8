resource "aws_db_instance" "direct" {
  identifier = "direct"
}

resource "aws_db_instance_role_association" "direct" {
  db_instance_identifier = aws_db_instance.direct.id
}

resource "aws_db_instance" "proxied" {
  identifier = "proxied"
}

module "proxy" {
  source   = "./proxy"
  database = aws_db_instance.proxied.id
}

# The rest loses nothing.
resource "aws_db_instance" "watched" {
  identifier = "watched"
}

resource "aws_db_instance_role_association" "watched" {
  db_instance_identifier = aws_db_instance.watched.id

  lifecycle {
    replace_triggered_by = [aws_db_instance.watched.id]
  }
}

resource "aws_db_instance" "generated" {
  identifier_prefix = "generated"
}

resource "aws_db_instance_role_association" "generated" {
  db_instance_identifier = aws_db_instance.generated.id
}

resource "aws_db_instance" "read" {
  identifier = "read"
}

resource "aws_db_snapshot" "read" {
  db_instance_identifier = aws_db_instance.read.id
}

resource "aws_cloudwatch_log_group" "read" {
  name = "/aws/rds/instance/${aws_db_instance.read.id}/postgresql"
}
