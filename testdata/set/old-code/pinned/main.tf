terraform {
  required_version = "~> 0.11.14"
}

variable "tags" {
  type = "map"
}

resource "aws_vpc" "block" {
  tags {
    "Name" = "a"
  }
}

resource "aws_vpc" "input" {
  tags = "${var.tags}"
}

resource "aws_vpc" "merged" {
  tags = "${merge(var.tags, map("Name", "a"))}"
}

resource "aws_iam_policy" "maybe_untaggable" {
  name = "a"
}

resource "aws_route" "untaggable" {}

resource "aws_autoscaling_group" "list" {
  tags = ["${var.tags}"]
}
