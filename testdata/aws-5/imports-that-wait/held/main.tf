terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.10.0" }
  }
}

module "role" {
  source = "../role"
}
