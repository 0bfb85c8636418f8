terraform {
  required_version = ">= 1.0"

  backend "gcs" {}
}
