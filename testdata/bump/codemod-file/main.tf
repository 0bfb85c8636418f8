terraform {
  required_version = ">= 1.3"

  required_providers {
    aws = { source = "hashicorp/aws", version = "5.1.0" }
  }
}

module "vpc" {
  source  = "acme/vpc/aws"
  version = "5.1.0"
}
