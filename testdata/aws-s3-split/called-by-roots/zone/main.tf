variable "prefix" {}

variable "names" {
  type = set(string)
}

module "buckets" {
  source   = "../bucket"
  for_each = var.names

  name = "${var.prefix}-${each.value}"
}

resource "aws_s3_bucket" "own" {
  for_each = var.names

  bucket        = "${var.prefix}-own-${each.value}"
  region        = "eu-west-1"
  request_payer = "Requester"
}
