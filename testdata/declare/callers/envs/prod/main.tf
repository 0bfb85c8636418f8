module "app" {
  source = "../../modules/app"
  name   = "prod"
}

module "app_again" {
  source = "../../modules/app"
  name   = "again"
}

module "other" {
  source = "../../modules/app"
  name   = "other"
}
