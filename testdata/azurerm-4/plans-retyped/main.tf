terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 3.62" }
  }
}

resource "azurerm_virtual_network" "this" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = "main"
  address_space       = ["10.0.0.0/16", "10.1.0.0/16"]
}

output "whole" {
  value = azurerm_virtual_network.this.address_space
}

output "parts" {
  value = [
    azurerm_virtual_network.this.address_space[0],
    join(",", azurerm_virtual_network.this.address_space),
    { for index, space in azurerm_virtual_network.this.address_space : index => space },
  ]
}
