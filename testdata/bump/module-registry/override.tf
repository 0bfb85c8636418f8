module "range" {
  version = "5.2.0"
}
