variable "tags" {}

variable "groups" {}

provider "aws" {
  region = "eu-west-1"

  default_tags {
    tags = { Old = "a" }
  }
}

locals {
  unread = 1
  read   = 2
  sizes  = { small = 1, medium = 2, large = 3 }
  all    = merge(local.sizes)
  old    = { Old = "a" }
  clean  = { Name = "a" }
}

output "reads" {
  value = [local.read, local.sizes.small, local.all.medium]
}

resource "aws_vpc" "only" {
  cidr_block = "10.0.0.0/16"

  tags = {
    Old = "a"
  }
}

resource "aws_vpc" "merged" {
  tags = merge(local.clean, { Old = "a" })
}

resource "aws_vpc" "twice" {
  tags = merge({ Old = "a", Name = "b" }, var.tags, { Old = "b" })
}

resource "aws_vpc" "from_a_local" {
  tags = local.old
}

resource "aws_autoscaling_group" "blocks" {
  tag {
    key   = "Old"
    value = "a"
  }
}

resource "aws_instance" "a" {
  count = 1

  monitoring             = true
  vpc_security_group_ids = ["sg-old", "sg-a", "sg-old"]

  root_block_device {
    iops = 100
  }

  lifecycle {
    prevent_destroy = true
  }
}

resource "aws_instance" "b" {
  vpc_security_group_ids = concat(var.groups, ["sg-old"])

  lifecycle {
    ignore_changes = [monitoring]
  }
}

module "remote" {
  source = "acme/x/aws"
  tags   = { Old = "a" }
}
