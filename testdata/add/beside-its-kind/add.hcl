codemod "zone" {
  add {
    file = "state.tf"

    variable "zone" {}

    variable "zone_key" {
      default = "dns"
    }

    data "aws_region" "current" {}
  }

  add {
    locals {
      team = "web"
    }
  }
}
