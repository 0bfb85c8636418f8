locals {
  team = "web"
}
