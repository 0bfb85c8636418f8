terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.100" # newer than any bundled schema, so that it may have the made-up names
    }
  }
}
data "aws_region" "r" {}
variable "n" { default = null }
variable "m" { default = null }

resource "aws_instance" "a" {
  count = 2
  ami   = "x"
  # cores
  cpu_core_count       = 2 # two
  cpu_threads_per_core = 1
  disable_x            = var.a && var.b
  filters              = { a = "b", c = var.d }
  gone                 = 1 # bye

  dynamic "disk" {
    for_each = var.d
    content {
      size = disk.value
    }
  }

  mode {
    n = 3
  }

  lifecycle {
    ignore_changes = [cpu_core_count, gone, disk[0].size, mode]
  }
}

resource "aws_instance" "b" {
  cpu_core_count       = var.n
  cpu_threads_per_core = var.m
  disable_x            = var.n
  filters              = var.m
  ami                  = var.ami
  dynamic "mode" {
    for_each = var.x ? [1] : []
    content {
      n = mode.value
    }
  }
}

resource "aws_instance" "c" { cpu_core_count = 1 }

locals {
  all  = aws_instance.a
  one  = [for i in local.all : i.cpu_core_count]
  two  = aws_instance.a.*.cpu_core_count
  text = <<-EOT
    ${data.aws_region.r.name} data.aws_region.r.name ${aws_instance.b.disable_x}
  EOT
}

output "r" { value = data.aws_region.r }
