codemod "baseline" {
  param "team" {}

  add {
    terraform {
      required_version = ">= 1.5"

      required_providers {
        # For names.
        random = {
          source = "hashicorp/random"
        }
      }
    }

    # Who is paged.
    variable "team" {
      default = param.team # Lower case.
    }

    # Shared by all resources.
    locals {
      owner  = "${param.team}-team"
      prefix = "acme"
    }

    data "aws_caller_identity" "current" {}
  }
}
