module "app" {
  source = "../../modules/app"
  name   = "test"
}

module "app_declared" {
  source = "../../modules/declared"
}

module "app_remote" {
  source = "acme/app/aws"
}

module "app_remote_passed" {
  source    = "acme/app/aws"
  retention = 7
}
