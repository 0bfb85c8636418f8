terraform {
  source = "../generated"
}

generate "provider" {
  path      = "provider.tf"
  if_exists = "overwrite"
  contents  = <<EOT
provider "aws" {
  region = var.region

  default_tags {
    tags = local.tags
  }
}
EOT
}
