terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.0"
    }
  }
}

variable "optional" {
  default = null
}

variable "account_id" {
  type = string
}

resource "azurerm_container_registry" "optional_days" {
  retention_policy {
    enabled = true
    days    = var.optional
  }
}

resource "azurerm_container_registry" "quoted" {
  retention_policy {
    enabled = "true"
    days    = 30
  }
}

resource "azurerm_security_center_contact" "optional_name" {
  name = var.optional
}

resource "azurerm_sentinel_automation_rule" "numbers" {
  condition {
    property = "IncidentTitle"
    operator = "Contains"
    values   = [4625]
  }
}

resource "azurerm_storage_account" "optional_page" {
  static_website {
    index_document = var.optional
  }
}

resource "azurerm_storage_queue" "either" {
  storage_account_name = var.optional
  storage_account_id   = var.account_id
}

output "scope" {
  value = azurerm_storage_queue.either.id
}
