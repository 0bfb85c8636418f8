module "api" {
  source = "../modules/api"
  api    = "abc123"
}
