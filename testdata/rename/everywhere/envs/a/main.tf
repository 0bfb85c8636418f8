variable "region" {}

module "child" {
  source = "../../child"
  region = var.region
}

module "taken" {
  source = "../../taken"
  region = var.region
}
