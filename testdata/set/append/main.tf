variable "list" {
  type = list(string)
}

variable "maybe" {
  type    = list(string)
  default = null
}

variable "set" {
  type = set(string)
}

variable "any" {}

locals {
  in_lines = [
    # first
    "a",
    "z", # last
  ]
  no_comma = [
    "a" # only
  ]
  inline  = ["a", "z"]
  empty   = []
  opened  = [
    # none yet
  ]
  null    = null
  list    = var.list
  maybe   = var.maybe
  set     = var.set
  any     = var.any
  sorted  = toset(["a", "z"])
  joined  = concat(var.list, ["a"])
  lists   = distinct(concat(var.list, var.list))
  has_it  = concat(["m"], var.list)
  follows = local.has_it
  choice  = var.any ? ["a"] : []
  map     = { a = 1 }
}

resource "aws_instance" "sorted" {
  vpc_security_group_ids = [
    "sg-a",
    # the last
    "sg-z",
  ]

  lifecycle {
    ignore_changes = all
  }
}

resource "aws_instance" "input" {
  vpc_security_group_ids = var.any
}

resource "aws_instance" "chosen_by_the_provider" {}
