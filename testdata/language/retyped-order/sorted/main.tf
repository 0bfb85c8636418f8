terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 3.62" }
  }
}

module "network" {
  source = "../network"
}

output "first" {
  value = module.network.spaces[0]
}
