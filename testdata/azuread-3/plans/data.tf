data "azuread_application" "found" {
  application_id = "00000005-0000-0000-0000-000000000000"
}

data "azuread_service_principal" "found" {
  application_id = "00000005-0000-0000-0000-000000000000"
}

data "azuread_service_principals" "found" {
  application_ids = ["00000005-0000-0000-0000-000000000000"]
}

data "azuread_user" "found" {
  object_id = "00000006-0000-0000-0000-000000000000"
}

data "azuread_group" "found" {
  object_id = "00000007-0000-0000-0000-000000000000"
}

data "azuread_directory_object" "found" {
  object_id = "00000007-0000-0000-0000-000000000000"
}

data "azuread_named_location" "found" {
  display_name = "office"
}

output "found" {
  value = [
    data.azuread_application.found.application_id,
    data.azuread_service_principal.found.id,
    data.azuread_service_principals.found.service_principals[0].application_id,
    data.azuread_user.found.id,
    data.azuread_group.found.id,
    data.azuread_directory_object.found.id,
    data.azuread_named_location.found.id,
  ]
}
