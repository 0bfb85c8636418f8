terraform {
  required_providers {
    google = { source = "hashicorp/google", version = ">= 5.0, < 6.0" }
    google-beta = { source = "hashicorp/google-beta", version = "~> 6.3" }
  }
}
