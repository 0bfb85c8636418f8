terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 3.0" }
  }
}

variable "ranges" { type = string }
variable "anything" {}
variable "name" { default = null }

resource "azurerm_maps_account" "a_step_writes_it" {
  name = "a"
}

resource "azurerm_security_center_contact" "missing" {}

resource "azurerm_security_center_contact" "may_be_null" {
  name = var.name
}

resource "azurerm_snapshot" "missing_block" {
  encryption_settings {}
}

resource "azurerm_synapse_spark_pool" "null" {
  spark_version = null
}

resource "azurerm_synapse_spark_pool" "overridden" {}

resource "azurerm_cosmosdb_account" "string" {
  ip_range_filter = var.ranges
}

resource "azurerm_cosmosdb_account" "unknown" {
  ip_range_filter = var.anything
}

resource "azurerm_cosmosdb_account" "mended" {
  ip_range_filter = ["10.0.0.1"]
}

resource "azurerm_kusto_cluster" "argument_for_block" {
  language_extensions = ["PYTHON"]
}

resource "azurerm_private_dns_resolver_inbound_endpoint" "two_blocks" {
  ip_configurations {}
  ip_configurations {}
}

resource "azurerm_virtual_network" "list_to_set" {
  address_space = ["10.0.0.0/16"]
}

resource "azurerm_network_interface" "not_computed" {}

resource "azurerm_network_interface" "answered" {
  dns_servers = []

  lifecycle {
    ignore_changes = [internal_dns_name_label]
  }
}

resource "azurerm_lb_probe" "has_a_step" {}

locals {
  spaces = azurerm_virtual_network.list_to_set.address_space

  broken = [
    split(",", azurerm_cosmosdb_account.string.ip_range_filter),
    "${azurerm_cosmosdb_account.string.ip_range_filter},10.0.0.9",
    element(azurerm_virtual_network.list_to_set.address_space, 0),
    local.spaces[0],
  ]

  unsure = azurerm_cosmosdb_account.string.ip_range_filter

  fine = [
    tolist(azurerm_virtual_network.list_to_set.address_space)[0],
    one(azurerm_virtual_network.list_to_set.address_space),
  ]
}
