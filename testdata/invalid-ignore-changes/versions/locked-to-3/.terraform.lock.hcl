provider "registry.terraform.io/hashicorp/aws" {
  version = "3.74.1"
}
