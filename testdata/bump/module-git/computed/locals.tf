locals {
  repository = "git::https://example.com/acme/modules.git"
  release    = "v1.0.0"
}
