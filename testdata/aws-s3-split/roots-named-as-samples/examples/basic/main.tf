module "bucket" {
  source = "../../bucket"
  name   = "sample"
}
