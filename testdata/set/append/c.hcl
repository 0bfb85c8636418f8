codemod "c" {
  description = "Add an element to each kind of list"

  locals {
    append "in_lines" "no_comma" "inline" "empty" "opened" "null" "list" "maybe" "set" {
      code = "m"
    }
    append "any" "sorted" "joined" "lists" "has_it" "follows" "choice" "map" {
      code = "m"
    }
  }
  resource "aws_instance" {
    append "vpc_security_group_ids" { code = "sg-m" }
    append "lifecycle.ignore_changes" {
      code    = ami
      parents = true
    }
  }
}
