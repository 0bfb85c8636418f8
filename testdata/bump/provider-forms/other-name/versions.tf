terraform {
  required_providers {
    amazon = { source = "registry.terraform.io/HashiCorp/aws", version = "~> 5.1" }
    aws = { source = "acme/aws", version = "~> 1.2" }
  }
}
