terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.0"
    }
  }
}

resource "azurerm_virtual_network" "this" {
  subnet {
    name           = "unanswered"
    address_prefix = "10.0.1.0/24"
  }

  subnet {
    name              = "answered"
    address_prefix    = "10.0.2.0/24"
    service_endpoints = []
  }
}

resource "azurerm_kubernetes_cluster" "legacy" {
  node_os_channel_upgrade      = "None"
  image_cleaner_interval_hours = 48

  azure_active_directory_role_based_access_control {
    client_app_id = "client"
  }
}

resource "azurerm_kubernetes_fleet_manager" "this" {
  hub_profile {
    dns_prefix = "main"
  }
}

resource "azurerm_cdn_frontdoor_origin_group" "this" {
  health_probe {
    interval_in_seconds = 300
  }
}

resource "azurerm_managed_disk" "this" {
  encryption_settings {
    enabled = true
  }
}

resource "azurerm_log_analytics_workspace" "this" {
  retention_in_days = 7
}

resource "azurerm_dashboard_grafana" "this" {
  grafana_major_version = 9
}
