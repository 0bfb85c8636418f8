module "pin" {
  source  = "acme/vpc/aws"
  version = "5.1.0" # 5.1.0
}

module "range" {
  source  = "registry.terraform.io/acme/vpc/aws//modules/nat"
  version = "~> 5.0" # needs Terraform 1.3
}

module "open" {
  source = "acme/vpc/aws" # the network

  name = "a"
}

module "one_line" { source = "acme/vpc/aws" }

module "computed" {
  source  = "acme/vpc/aws"
  version = var.release
}

module "ahead" {
  source  = "acme/vpc/aws"
  version = "6.0.0"
}

module "other" {
  source  = "acme/vpc-peering/aws"
  version = "1.0.0"
}

variable "release" {}
