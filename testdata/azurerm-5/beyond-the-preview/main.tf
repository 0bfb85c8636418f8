terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

provider "azurerm" {
  features {}

  enhanced_validation {
    locations = true
  }
}

variable "negated" {
  type    = bool
  default = null
}

variable "path" {
  type = string
}

variable "endpoints" {
  type = list(string)
}

resource "azurerm_resource_group" "main" {}

resource "azurerm_private_dns_zone" "main" {}

resource "azurerm_private_dns_a_record" "of_a_zone" {
  zone_name           = azurerm_private_dns_zone.main.name
  resource_group_name = "main"
}

resource "azurerm_private_dns_zone_virtual_network_link" "of_a_group" {
  private_dns_zone_name = "example.com"
  resource_group_name   = azurerm_resource_group.main.name
}

resource "azurerm_subnet" "written" {
  service_endpoints = ["Microsoft.Sql", "Microsoft.Storage"]
}

resource "azurerm_subnet" "from_an_input" {
  service_endpoints = var.endpoints
}

data "azurerm_subnet" "main" {}

output "endpoints" {
  value = data.azurerm_subnet.main.service_endpoints
}

resource "azurerm_application_insights" "this" {
  disable_ip_masking = true
}

resource "azurerm_log_analytics_workspace" "this" {
  internet_query_enabled = false
}

resource "azurerm_linux_virtual_machine_scale_set" "this" {
  automatic_os_upgrade_policy {
    disable_automatic_rollback  = true
    enable_automatic_os_upgrade = true
  }

  network_interface {
    enable_ip_forwarding = true
  }
}

resource "azurerm_mssql_database" "this" {
  threat_detection_policy {
    email_account_admins = "Enabled"
  }
}

resource "azurerm_kubernetes_cluster" "this" {
  dns_prefix = "main"
}

resource "azurerm_storage_account" "main" {}

resource "azurerm_storage_container" "main" {
  storage_account_name = azurerm_storage_account.main.name
}

resource "azurerm_storage_blob" "this" {
  storage_account_name   = azurerm_storage_account.main.name
  storage_container_name = azurerm_storage_container.main.name
}

output "container" {
  value = {
    url = azurerm_storage_container.main.id
    id  = azurerm_storage_container.main.resource_manager_id
  }
}

resource "azurerm_cdn_frontdoor_rule" "this" {
  behavior_on_match = "Stop"

  conditions {
    request_method_condition {
      negate_condition = true
      match_values     = ["GET"]
    }

    request_header_condition {
      header_name      = "X-Team"
      operator         = "Contains"
      negate_condition = var.negated
      match_values     = ["web"]
    }
  }

  actions {
    url_redirect_action {
      redirect_type        = "Moved"
      destination_hostname = ""
      destination_path     = var.path
    }

    response_header_action {
      header_action = "Append"
      header_name   = "X-Team"
      value         = "web"
    }

    route_configuration_override_action {
      cdn_frontdoor_origin_group_id = "group"
      forwarding_protocol           = "HttpsOnly"
      cache_behavior                = "OverrideAlways"
      cache_duration                = "1.00:00:00"
    }
  }
}
