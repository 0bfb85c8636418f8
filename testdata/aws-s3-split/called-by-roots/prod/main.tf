variable "teams" {
  type = map(bool)
}

module "once" {
  source = "../bucket"
  name   = "once"
}

module "never" {
  source    = "../bucket"
  name      = "never"
  versioned = false
}

module "teams" {
  source   = "../bucket"
  for_each = var.teams

  name      = each.key
  versioned = each.value
}

module "zones" {
  source = "../zone"
  count  = 2

  prefix = "zone-${count.index}"
  names  = ["a", "b"]
}

provider "aws" {}
