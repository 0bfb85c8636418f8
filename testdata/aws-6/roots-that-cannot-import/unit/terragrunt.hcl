terraform {
  source = "../modules/role"
}
