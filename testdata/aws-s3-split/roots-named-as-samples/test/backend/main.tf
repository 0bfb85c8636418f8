terraform {
  backend "s3" {}
}

module "bucket" {
  source = "../../bucket"
  name   = "backend"
}
