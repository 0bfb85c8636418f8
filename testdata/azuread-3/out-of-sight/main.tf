resource "azuread_group" "a" {
  display_name     = "a"
  security_enabled = true
}
module "grant" {
  source = "./grant"
  group  = azuread_group.a
}
resource "azuread_group" "b" {
  count            = 2
  display_name     = "b${count.index}"
  security_enabled = true
}
output "assignments" {
  value = [for p in setproduct(azuread_group.b, ["Reader"]) : { principal_id = p[0].id, role = p[1] }]
}

resource "azuread_group" "followed" {
  count        = 2
  display_name = "followed"
}
output "followed" {
  value = [zipmap(["x", "y"], azuread_group.followed)["x"].id, chunklist(azuread_group.followed, 1)[0][0].id]
}

resource "azuread_group" "stored" { display_name = "stored" }
resource "terraform_data" "stored" { input = azuread_group.stored }

resource "azuread_app_role_assignment" "reported" {}
output "reported" { value = jsonencode(azuread_app_role_assignment.reported) }

# None of these can read its `id`.
resource "azuread_group" "unread" { display_name = "unread" }
output "unread" { value = azuread_group.unread }
module "named" {
  source     = "./named"
  group      = azuread_group.unread
  depends_on = [azuread_group.unread]
}
