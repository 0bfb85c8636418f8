locals {
  sizes = { small = 1, large = 2 }
}

module "named" {
  source = "../bucket"
  name   = "named"
}

module "generated" {
  source = "../bucket"
}

module "sizes" {
  source   = "../wrapper"
  for_each = local.sizes
}
