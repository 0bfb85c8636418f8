terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = ">= 5.20, < 6.0, != 5.30.0" }
  }
}
