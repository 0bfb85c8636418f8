resource "aws_db_instance" "watched" {
  identifier = "watched"
}

resource "terraform_data" "watched" {
  lifecycle {
    replace_triggered_by = [aws_db_instance.watched.id]
  }
}

output "watched" {
  value = aws_db_instance.watched.id
}

resource "aws_db_instance" "direct" {
  identifier = "direct"
}

resource "terraform_data" "direct" {
  triggers_replace = aws_db_instance.direct.id
}

resource "aws_db_instance" "by_local" {
  identifier = "by-local"
}

locals {
  stamp = "db-${aws_db_instance.by_local.id}"
}

resource "random_password" "by_local" {
  keepers = { database = md5(local.stamp) }
}

resource "aws_db_instance" "by_module" {
  identifier = "by-module"
}

module "seed" {
  source   = "./seed"
  database = aws_db_instance.by_module.id
}
