variable "secret" {
  sensitive = true
  default   = null
}
locals {
  modes = { a = null, b = "set" }
  sites = { a = { mode = null, name = "a" } }
}
module "child" {
  source = "./child"
  count  = 1
}

resource "thing" "null_element" {
  for_each = local.modes
  mode     = each.value
}
resource "thing" "null_field" {
  for_each = { for key, site in merge(local.sites, {}) : key => site }
  mode     = lookup(each.value, "mode", "absent")
}
resource "thing" "null_output" {
  mode = module.child[0].open
}
resource "thing" "null_secret" {
  mode = var.secret
}

resource "thing" "other_element" {
  mode = local.modes["b"]
}
resource "thing" "other_field" {
  for_each = local.sites
  mode     = each.value.name
}
resource "thing" "other_output" {
  mode = module.child[0].closed
}
resource "thing" "filtered" {
  mode = [for mode in local.modes : mode if mode != null][0]
}
module "each" {
  source   = "./each"
  for_each = { a = "set" }
  mode     = each.value
}
