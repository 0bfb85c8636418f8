locals {
  repository = "git::https://example.com/acme/modules.git"
}

terraform {
  source = "${local.repository}//${basename(get_terragrunt_dir())}?ref=v1.0.0"
}
