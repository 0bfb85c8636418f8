variable "database" {}

resource "aws_db_proxy_target" "this" {
  db_instance_identifier = var.database
}
