variable "spare" {
  validation {
    condition     = var.spare != local.limit
    error_message = "It is the limit."
  }
}

variable "passed_on" {}

variable "read_by_the_unused" {}

locals {
  first   = data.aws_region.current.name
  second  = "${local.first}-${var.read_by_the_unused}"
  limit   = 3
  kept    = [for local in [{ shadowed = 1 }] : local.shadowed]
  for_run = "a"

  shadowed = 1
  tested   = 2
  program  = ["true"]

  # tfmod:ignore unused
  suppressed = local.held_by_it
  held_by_it = 1
}

data "aws_region" "current" {}

data "aws_caller_identity" "guard" {
  lifecycle {
    postcondition {
      condition     = self.account_id != local.for_run
      error_message = "It is the wrong account."
    }
  }
}

data "external" "runs" {
  program = local.program
}

check "up" {
  data "aws_partition" "scoped" {}

  assert {
    condition     = length(local.kept) > 0
    error_message = "It is empty."
  }
}

module "child" {
  source = "./child"
  idle   = var.passed_on
}

locals {
  # tflint-ignore: terraform_unused_declarations
  excused = 1

  validate_workspace = { default = true }[terraform.workspace]
  in_workspace       = terraform.workspace == "default" ? 0 : file("ERROR: wrong workspace")
}
