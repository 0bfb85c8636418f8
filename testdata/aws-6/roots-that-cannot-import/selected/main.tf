module "role" {
  source = "../modules/role"
  name   = "web"
}
