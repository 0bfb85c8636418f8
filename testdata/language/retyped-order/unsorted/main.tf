terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 3.62" }
  }
}

resource "azurerm_virtual_network" "this" {
  address_space = ["10.1.0.0/16", "10.0.0.0/16"]
}

resource "azurerm_virtual_network" "ignored" {
  address_space = ["10.0.0.0/16"]

  lifecycle {
    ignore_changes = [address_space]
  }
}

resource "azurerm_virtual_network" "same_for_both" {
  address_space = azurerm_virtual_network.this.address_space
}

locals {
  differs = [
    join(",", azurerm_virtual_network.this.address_space),
    tolist(azurerm_virtual_network.this.address_space)[0],
    { for index, space in azurerm_virtual_network.this.address_space : index => space },
    azurerm_virtual_network.this.address_space[*],
    tolist(azurerm_virtual_network.ignored.address_space)[0],
  ]

  same_for_both = [
    length(azurerm_virtual_network.this.address_space),
    sort(azurerm_virtual_network.this.address_space),
    { for space in azurerm_virtual_network.this.address_space : space => true },
    toset([for space in azurerm_virtual_network.this.address_space : cidrhost(space, 1)]),
  ]
}
