terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.0"
    }
  }
}

variable "settings" {
  type = any
}

variable "logs" {
  type = list(object({ category = string, enabled = optional(bool) }))
}

variable "on" {
  type = bool
}

variable "path" {
  type    = string
  default = null
}

resource "azurerm_monitor_diagnostic_setting" "this" {
  dynamic "log" {
    for_each = var.logs
    content {
      category = log.value.category
      enabled  = log.value.enabled
    }
  }

  metric {
    category = "AllMetrics"
    enabled  = var.on
  }
}

resource "azurerm_kubernetes_cluster" "this" {
  node_os_channel_upgrade = "None"

  azure_active_directory_role_based_access_control {
    managed       = var.on
    tenant_id     = try(var.settings.tenant_id, null)
    client_app_id = try(var.settings.client_app_id, null)
  }
}

resource "azurerm_linux_web_app_slot" "this" {
  site_config {
    health_check_path = var.path
    auto_heal_enabled = var.on

    auto_heal_setting {
      action {
        action_type = "Recycle"
      }
    }
  }
}

resource "azurerm_linux_function_app_slot" "needs_no_eviction_time" {
  site_config {
    health_check_path = "/health"
  }
}

resource "azurerm_cosmosdb_account" "this" {
  minimal_tls_version = "Tls12"
  ip_range_filter     = try(var.settings.ip_range_filter, null)
}

resource "azurerm_public_ip" "this" {
  sku = try(var.settings.sku, null)
}

resource "azurerm_iothub" "this" {
  event_hub_partition_count   = 4
  event_hub_retention_in_days = 1
}

resource "azurerm_storage_share" "this" {
  storage_account_name = azurerm_storage_account.this.name
}

output "share" {
  value = [azurerm_storage_share.this.id, azurerm_storage_share.this.resource_manager_id]
}

resource "azurerm_storage_account" "this" {
  cross_tenant_replication_enabled = false
}

resource "azurerm_storage_account_customer_managed_key" "this" {
  key_vault_id = var.settings.vault_id
  key_name     = var.settings.key_name
  key_version  = try(var.settings.key_version, null)
}
