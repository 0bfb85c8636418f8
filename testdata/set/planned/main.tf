variable "no_tags" {
  type    = map(string)
  default = null
}

variable "tags" {
  type    = map(string)
  default = { Owner = "someone", Name = "a" }
}

variable "untyped" {
  default = null
}

variable "no_list" {
  type    = list(string)
  default = null
}

variable "set" {
  type    = set(string)
  default = ["a"]
}

variable "either" {
  type    = any
  default = ["a"]
}

locals {
  list_literal = ["a"]
  list_null    = var.no_list
  list_untyped = var.untyped
  list_set     = var.set
  list_either  = var.either
  list_choice  = var.untyped == null ? null : ["b"]
}

output "lists" {
  value = {
    with_a  = [local.list_literal, local.list_set, local.list_either]
    without = [local.list_null, local.list_untyped, local.list_choice]
  }
}

resource "aws_vpc" "named_input" {
  tags = var.tags
}

resource "aws_vpc" "named_last" {
  tags = merge({ Owner = "platform" }, var.tags)
}

resource "aws_vpc" "named_for" {
  tags = { for key, value in var.tags : key => value }
}

resource "aws_vpc" "null" {
  tags = var.no_tags
}

resource "aws_vpc" "untyped" {
  tags = var.untyped
}

resource "aws_vpc" "choice" {
  tags = var.untyped == null ? null : {
    Name = "b"
  }
}

resource "aws_lb" "none" {
  subnets         = var.set
  security_groups = var.no_list

  access_logs {
    bucket = "a"
  }
}
