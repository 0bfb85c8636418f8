module "app" {
  old = "overridden"
}
