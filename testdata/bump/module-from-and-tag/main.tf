module "named" {
  source = "git::https://example.com/acme/modules.git?ref=3f9c2e1aa0" # v1.0.0
}

module "remark" {
  source = "git::https://example.com/acme/modules.git?ref=3f9c2e1" /* commit of version 1.0.0, needs Terraform 1.3 */
}

module "bumped" {
  source = "git::https://example.com/acme/modules.git?ref=5d338480d96af4c5" #v1.0.0
}

module "other" {
  source = "git::https://example.com/acme/modules.git?ref=1111111" # v0.9.0
}
