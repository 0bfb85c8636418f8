variable "instance" {}

resource "aws_db_security_group" "classic" {
  name = "classic"
}

resource "aws_rds_cluster" "restored" {
  snapshot_identifier = "last"
}

resource "aws_route" "nat" {
  route_table_id = "rtb-1"
  instance_id    = var.instance
}

resource "aws_s3_bucket" "logs" {
  acl = "log-delivery-write"
}

resource "aws_vpc" "main" {
  enable_classiclink = false
}

output "classiclink" {
  value = aws_vpc.main.enable_classiclink
}

data "aws_subnet_ids" "private" {
  vpc_id = "vpc-1"
}

output "vpc" {
  value = data.aws_subnet_ids.private.id
}

resource "aws_db_instance" "shared" {}

output "database" {
  value     = aws_db_instance.shared
  sensitive = true
}

resource "terraform_data" "database" {
  input = aws_db_instance.shared
}
