# Follows the 3.0 upgrade guide, the changelog, and the provider's source at 2.53.1 and 3.8.0.
codemod "azuread-3" {
  description = "Upgrade to version 3 of the AzureAD provider"
  requires    = { azuread = ">= 3.8" }

  upgrade "azuread" {
    from = 2
    to   = 3
  }

  # Client IDs

  resource "azuread_application" {
    redirect "application_id" { to = "client_id" }
  }

  resource "azuread_service_principal" {
    rename "application_id" {
      to        = "client_id"
      exclusive = true
    }
  }

  data "azuread_application" "azuread_service_principal" {
    rename "application_id" {
      to        = "client_id"
      exclusive = true
    }
  }

  data "azuread_service_principals" {
    rename "application_ids" {
      to        = "client_ids"
      exclusive = true
    }
    redirect "service_principals.application_id" { to = "service_principals.client_id" }
  }

  resource "azuread_application_pre_authorized" {
    rename "authorized_app_id" {
      to        = "authorized_client_id"
      exclusive = true
    }
  }

  # The old argument took an object ID or a path, and the new one takes only a path. `basename` gives the ID from both.
  resource "azuread_application_certificate" "azuread_application_federated_identity_credential" "azuread_application_password" "azuread_application_pre_authorized" {
    rename "application_object_id" {
      to = "application_id"
      value = (
        has(owner(old, "azuread_application.id")) || begins(old, "/applications/") ? old :
        has(owner(old, "azuread_application.object_id")) ? owner(old, "azuread_application.object_id").id :
        "/applications/${literal(old) ? old : basename(old)}"
      )
      exclusive = true
    }
  }

  resource "azuread_directory_role_assignment" {
    rename "app_scope_object_id" { to = "app_scope_id" }
    rename "directory_scope_object_id" { to = "directory_scope_id" }
  }

  # `id` was the object ID and is now a path, such as /groups/ID. The guide does not say so.

  resource "azuread_administrative_unit" "azuread_conditional_access_policy" "azuread_custom_directory_role" "azuread_directory_role" "azuread_group" "azuread_named_location" "azuread_service_principal" "azuread_user" {
    redirect "id" {
      to             = "object_id"
      before_upgrade = true
    }
  }

  data "azuread_directory_object" "azuread_group" "azuread_named_location" "azuread_service_principal" "azuread_user" {
    redirect "id" {
      to             = "object_id"
      before_upgrade = true
    }
  }

  resource "azuread_administrative_unit_member" "azuread_administrative_unit_role_member" "azuread_app_role_assignment" "azuread_directory_role_assignment" "azuread_directory_role_member" "azuread_service_principal_claims_mapping_policy_assignment" "azuread_service_principal_delegated_permission_grant" "azuread_synchronization_secret" "azuread_user_flow_attribute" {
    report "id" {
      only           = "read"
      before_upgrade = true
      message        = "This ID is a path in version 3. Check that what takes it here accepts one."
    }
  }

  # These are mostly read for the arguments below, which want the path.
  resource "azuread_authentication_strength_policy" "azuread_claims_mapping_policy" "azuread_synchronization_job" {
    report "id" {
      only           = "read"
      before_upgrade = true
      impact         = "info"
      message        = "This ID is a path in version 3. Where the bare ID is wanted, put basename() around it."
    }
  }

  # Arguments that took an object ID and now take a path. A refresh puts the path in state.

  resource "azuread_service_principal_certificate" "azuread_service_principal_claims_mapping_policy_assignment" "azuread_service_principal_password" "azuread_service_principal_token_signing_certificate" "azuread_synchronization_job" "azuread_synchronization_secret" {
    set "service_principal_id" {
      when           = has(old) && !begins(old, "/servicePrincipals/")
      value          = "/servicePrincipals/${literal(old) || has(owner(old, "azuread_service_principal.id")) || has(owner(old, "azuread_service_principal.object_id")) ? old : basename(old)}"
      overwrite      = true
      before_upgrade = true
    }
    report "service_principal_id" {
      only           = "read"
      before_upgrade = true
      message        = "This is a path in version 3. Read object_id from the service principal."
    }
  }

  resource "azuread_service_principal_claims_mapping_policy_assignment" {
    set "claims_mapping_policy_id" {
      when           = has(old) && !begins(old, "/") && !has(owner(old, "azuread_claims_mapping_policy.id"))
      value          = "/policies/claimsMappingPolicies/${literal(old) ? old : basename(old)}"
      overwrite      = true
      before_upgrade = true
    }
  }

  resource "azuread_conditional_access_policy" {
    set "grant_controls.authentication_strength_policy_id" {
      when           = has(old) && !begins(old, "/") && !has(owner(old, "azuread_authentication_strength_policy.id"))
      value          = "/policies/authenticationStrengthPolicies/${literal(old) ? old : basename(old)}"
      overwrite      = true
      before_upgrade = true
    }
  }

  resource "azuread_synchronization_job_provision_on_demand" {
    set "service_principal_id" {
      when           = has(old) && !begins(old, "/")
      value          = "/servicePrincipals/${literal(old) ? old : basename(old)}"
      overwrite      = true
      before_upgrade = true
      unsafe         = "the state keeps the old form, so the resource is replaced and provisions again"
    }
    report "synchronization_job_id" {
      only           = "written"
      when           = !begins(old, "/") && !has(owner(old, "azuread_synchronization_job.id"))
      before_upgrade = true
      message        = "Version 3 takes the job's whole ID. Write azuread_synchronization_job.NAME.id; the resource then provisions again."
    }
  }

  # Deprecated

  resource "azuread_application_certificate" "azuread_application_password" "azuread_service_principal_certificate" "azuread_service_principal_password" {
    report "end_date_relative" {
      message = "Set end_date when the credential is next rotated. Changing it replaces the credential."
    }
  }

  resource "azuread_directory_role_member" {
    report {
      message = "This type is deprecated. Import it as azuread_directory_role_assignment, and take the old one out of state without destroying it."
    }
  }
}
