terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

resource "azurerm_private_dns_a_record" "this" {
  zone_name           = "example.com"
  resource_group_name = "main"
}

resource "azurerm_storage_container" "this" {
  storage_account_name = "main"
}

resource "azurerm_redis_cache" "this" {
  minimum_tls_version = "1.0"
}

resource "azurerm_bot_web_app" "this" {}

resource "azurerm_redis_enterprise_cluster" "this" {}

resource "azurerm_app_service_plan" "this" {}
