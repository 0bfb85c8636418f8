terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 3.62" }
  }
}

resource "azurerm_container_registry" "plain" {
  name = "plain"
}

output "key" {
  value = azurerm_container_registry.plain.encryption[0].key_vault_key_id
}
