locals {
  site = read_terragrunt_config(get_env("SITE"))
}

terraform {
  source = "${local.site.locals.repository}//vpc?ref=v0.9.0"
}
