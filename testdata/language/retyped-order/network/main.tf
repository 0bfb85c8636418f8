resource "azurerm_virtual_network" "this" {
  address_space = ["10.0.0.0/16", "10.1.0.0/16"]
}

output "spaces" {
  value = azurerm_virtual_network.this.address_space
}

output "same_for_both" {
  value = join(",", azurerm_virtual_network.this.address_space)
}
