module "bucket" {
  source = "../../bucket"
  name   = "locked"
}
