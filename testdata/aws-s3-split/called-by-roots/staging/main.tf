module "switched" {
  source = "../bucket"
  count  = terraform.workspace == "default" ? 1 : 0

  name = "staging-${count.index}"
}
