module "child" {
  source = "../tested-child"
}
