provider "registry.terraform.io/hashicorp/aws" {
  version = "6.999.0"
}
