variable "network" {}

module "app" {
  source = "./app"
}
