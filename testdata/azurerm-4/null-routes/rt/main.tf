variable "table" { type = any }
resource "azurerm_route_table" "a" {
  disable_bgp_route_propagation = var.table.off
}
