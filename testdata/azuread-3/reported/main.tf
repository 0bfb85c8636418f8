terraform {
  required_version = ">= 1.0"

  required_providers {
    azuread = { source = "hashicorp/azuread", version = "~> 2.53" }
  }
}

resource "azuread_application_password" "app" {
  application_object_id = var.application
  end_date_relative     = "8760h"
}

resource "azuread_directory_role_member" "app" {
  role_object_id   = var.role
  member_object_id = azuread_application_password.app.application_object_id
}

resource "azuread_synchronization_job_provision_on_demand" "app" {
  service_principal_id   = var.principal
  synchronization_job_id = var.job
}

output "member" {
  value = azuread_directory_role_member.app.id
}
