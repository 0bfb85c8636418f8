provider "registry.terraform.io/hashicorp/aws" {
  version = "3.66.0"
}
