# Each of these would change, or be replaced, without its unsafe fix.

terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.0"
    }
  }
}

locals {
  group = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/main"
}

variable "addresses" {
  type    = string
  default = "10.0.0.1,10.0.0.2"
}

variable "unset" {
  type    = string
  default = null
}

resource "azurerm_cosmosdb_account" "this" {
  name                            = "example"
  resource_group_name             = "main"
  location                        = "westeurope"
  enable_automatic_failover       = true
  enable_free_tier                = true
  enable_multiple_write_locations = true
  ip_range_filter                 = "10.0.0.1,10.0.0.2"
  offer_type                      = "Standard"

  consistency_policy {
    consistency_level       = "Session"
    max_interval_in_seconds = 5
    max_staleness_prefix    = 100
  }

  geo_location {
    location          = "westeurope"
    failover_priority = 0
  }
}

resource "azurerm_cosmosdb_account" "input" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  ip_range_filter     = var.addresses
  offer_type          = "Standard"

  consistency_policy {
    consistency_level       = "Session"
    max_interval_in_seconds = 5
    max_staleness_prefix    = 100
  }

  geo_location {
    location          = "westeurope"
    failover_priority = 0
  }
}

resource "azurerm_cosmosdb_cassandra_datacenter" "this" {
  name                           = "example"
  location                       = "westeurope"
  cassandra_cluster_id           = "${local.group}/providers/Microsoft.DocumentDB/cassandraClusters/main"
  delegated_management_subnet_id = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/main"
}

resource "azurerm_iothub" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"

  sku {
    capacity = 1
    name     = "F1"
  }
}

resource "azurerm_public_ip" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  allocation_method   = "Static"
}

resource "azurerm_lb" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  sku                 = var.unset
}

resource "azurerm_subnet" "this" {
  name                 = "example"
  resource_group_name  = "main"
  virtual_network_name = "example"
  address_prefixes     = ["10.0.2.0/24"]
}

resource "azurerm_databricks_workspace" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  sku                 = "standard"

  custom_parameters {
    storage_account_name = "main"
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  admin_username      = "operator"
  sku                 = "Standard_D2s_v3"
  instances           = 1
  admin_password      = "Not-a-secret-1"

  source_image_reference {
    publisher = "Canonical"
    offer     = "ubuntu"
    sku       = "22_04-lts"
    version   = "latest"
  }

  network_interface {
    name = "example"

    ip_configuration {
      name = "example"
    }
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
}

resource "azurerm_storage_share_directory" "this" {
  name                 = "example"
  share_name           = "example"
  storage_account_name = "main"
}

resource "azurerm_storage_account_customer_managed_key" "this" {
  storage_account_id = "${local.group}/providers/Microsoft.Storage/storageAccounts/main"
  key_vault_id       = "${local.group}/providers/Microsoft.KeyVault/vaults/main"
  key_name           = "main"
  key_version        = "0123456789abcdef0123456789abcdef"
}

# Its ranges are set outside Terraform.
resource "azurerm_kubernetes_cluster" "ignored_ranges" {
  name                    = "example"
  resource_group_name     = "main"
  location                = "westeurope"
  dns_prefix              = "main"
  node_os_channel_upgrade = "None"

  identity {
    type = "SystemAssigned"
  }

  default_node_pool {
    name       = "example"
    vm_size    = "Standard_D2s_v3"
    node_count = 1
  }

  lifecycle {
    ignore_changes = [api_server_authorized_ip_ranges]
  }
}
