variable "cfg" {
  type    = object({ off = optional(bool) })
  default = {}
}
variable "tables" {
  type    = map(object({ off = optional(bool) }))
  default = { a = {} }
}
locals {
  off = { default = null, prod = true }
}
module "flags" { source = "./flags" }
resource "azurerm_route_table" "a" {
  disable_bgp_route_propagation = lookup(var.cfg, "off", false)
}
resource "azurerm_route_table" "b" {
  disable_bgp_route_propagation = local.off[terraform.workspace]
}
resource "azurerm_route_table" "c" {
  disable_bgp_route_propagation = module.flags.off
}
resource "azurerm_storage_account" "a" {
  cross_tenant_replication_enabled = lookup(var.cfg, "off", true)
}
module "rt" {
  source = "./rt"
  table  = var.tables["a"]
}
