variable "tags" {
  type    = map(string)
  default = null
}

variable "on" {
  type = bool
}

locals {
  owned = { Owner = "platform" }
}

resource "aws_vpc" "literal" {
  tags = {
    Name       = "a" # shown in the console
    (var.on)   = "computed"
    "k8s.io/x" = "b"
  }
}

resource "aws_vpc" "overwritten" {
  tags = merge(var.tags, { "Owner" : "x" }, { Name = "a" })
}

resource "aws_vpc" "would_lose" {
  tags = merge({ Owner = "platform" }, var.tags)
}

resource "aws_vpc" "one_on_each_line" {
  tags = merge(
    var.tags,
    var.tags # again
  )
}

resource "aws_vpc" "expanded" {
  tags = merge([var.tags]...)
}

resource "aws_vpc" "conditional" {
  tags = var.on ? {
    Name = "a"
  } : null
}

resource "aws_vpc" "comprehension" {
  tags = { for key, value in var.tags : key => value }
}

resource "aws_vpc" "empty" {
  tags = {}
}

resource "aws_vpc" "null" {
  tags = null
}

resource "aws_vpc" "has_it_already" {
  tags = merge(var.tags, local.owned)
}

resource "aws_vpc" "bare" {}

resource "aws_instance" "late" {
  ami = "a"

  root_block_device {
    encrypted = true
  }
  depends_on = [aws_vpc.bare]

  lifecycle {
    ignore_changes = [tags]
  }
}

resource "aws_vpc" "overridden" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_iam_role_policy_attachment" "untaggable" {
  role = "r"
}

resource "aws_autoscaling_group" "blocks" {
  max_size = 1
}

resource "aws_autoscaling_group" "has_the_block" {
  tag {
    key                 = "Owner"
    value               = "platform"
    propagate_at_launch = true
  }
}

data "aws_vpc" "filter" {
  tags = { Name = "a" }
}
