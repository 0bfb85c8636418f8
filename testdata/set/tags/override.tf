resource "aws_vpc" "overridden" {
  tags = var.tags
}
