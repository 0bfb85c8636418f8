module "bucket" {
  source = "../../bucket"
  name   = "state"
}
