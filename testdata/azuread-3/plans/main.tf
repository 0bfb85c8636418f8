terraform {
  required_version = ">= 1.0"

  required_providers {
    azuread = { source = "hashicorp/azuread", version = "~> 2.53" }
  }
}

variable "application" {
  default = "00000001-0000-0000-0000-000000000000"
}

variable "principal" {
  default = "00000002-0000-0000-0000-000000000000"
}

variable "strength" {
  default = "00000003-0000-0000-0000-000000000000"
}

resource "azuread_application" "app" {
  display_name = "app"
}

resource "azuread_service_principal" "app" {
  application_id = azuread_application.app.application_id
}

resource "azuread_application_password" "app" {
  application_object_id = azuread_application.app.object_id
}

resource "azuread_application_certificate" "app" {
  application_object_id = azuread_application.app.id
  value                 = "made-up"
}

resource "azuread_application_federated_identity_credential" "app" {
  application_object_id = var.application
  display_name          = "pipeline"
  audiences             = ["api://AzureADTokenExchange"]
  issuer                = "https://issuer.example"
  subject               = "main"
}

resource "azuread_application_pre_authorized" "app" {
  application_object_id = "00000001-0000-0000-0000-000000000000"
  authorized_app_id     = azuread_service_principal.app.application_id
  permission_ids        = ["00000009-0000-0000-0000-000000000000"]
}

resource "azuread_service_principal_password" "app" {
  service_principal_id = azuread_service_principal.app.id
}

resource "azuread_service_principal_certificate" "app" {
  service_principal_id = azuread_service_principal.app.object_id
  value                = "made-up"
}

resource "azuread_service_principal_token_signing_certificate" "app" {
  service_principal_id = var.principal
}

resource "azuread_synchronization_secret" "app" {
  service_principal_id = azuread_service_principal.app.id
}

resource "azuread_synchronization_job" "app" {
  service_principal_id = "00000002-0000-0000-0000-000000000000"
  template_id          = "scim"
}

resource "azuread_service_principal_claims_mapping_policy_assignment" "app" {
  service_principal_id     = azuread_service_principal.app.id
  claims_mapping_policy_id = "00000004-0000-0000-0000-000000000000"
}

resource "azuread_user" "ada" {
  user_principal_name = "ada@example.com"
  display_name        = "Ada"
  password            = "made-up"
}

resource "azuread_group" "admins" {
  display_name     = "admins"
  security_enabled = true
  owners           = [azuread_user.ada.id]
}

resource "azuread_group_member" "app" {
  group_object_id  = azuread_group.admins.id
  member_object_id = azuread_service_principal.app.id
}

resource "azuread_administrative_unit" "unit" {
  display_name = "unit"
}

resource "azuread_directory_role" "reader" {
  display_name = "Directory Readers"
}

resource "azuread_custom_directory_role" "auditor" {
  display_name = "auditor"
  enabled      = true
  version      = "1"

  permissions {
    allowed_resource_actions = ["microsoft.directory/applications/standard/read"]
  }
}

resource "azuread_directory_role_assignment" "directory" {
  role_id                   = azuread_custom_directory_role.auditor.id
  principal_object_id       = azuread_user.ada.id
  directory_scope_object_id = "/administrativeUnits/${azuread_administrative_unit.unit.id}"
}

resource "azuread_directory_role_assignment" "app" {
  role_id             = azuread_directory_role.reader.id
  principal_object_id = azuread_user.ada.id
  app_scope_object_id = "/"
}

resource "azuread_named_location" "office" {
  display_name = "office"

  ip {
    ip_ranges = ["192.0.2.0/24"]
  }
}

resource "azuread_conditional_access_policy" "strong" {
  display_name = "strong"
  state        = "enabled"

  conditions {
    client_app_types = ["all"]

    applications {
      included_applications = ["All"]
    }

    locations {
      included_locations = [azuread_named_location.office.id]
    }

    users {
      included_groups = [azuread_group.admins.id]
    }
  }

  grant_controls {
    operator                          = "OR"
    authentication_strength_policy_id = var.strength
  }
}

output "policy" {
  value = azuread_conditional_access_policy.strong.id
}
