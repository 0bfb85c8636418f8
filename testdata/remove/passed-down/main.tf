variable "old" {}

module "child" {
  source = "./child"
  old    = var.old
}
