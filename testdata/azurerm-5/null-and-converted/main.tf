terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

variable "optional" {
  default = null
}

resource "azurerm_container_app_environment" "optional_destination" {
  log_analytics_workspace_id = "/subscriptions/0/workspaces/main"
  logs_destination           = var.optional
}

resource "azurerm_container_app_environment" "optional_workspace" {
  log_analytics_workspace_id = var.optional
}

resource "azurerm_container_app_environment" "both_optional" {
  log_analytics_workspace_id = var.optional
  logs_destination           = var.optional
}

data "azurerm_role_definition" "either" {
  name               = var.optional
  role_definition_id = var.optional
}

output "role" {
  value = data.azurerm_role_definition.either.role_definition_id
}
