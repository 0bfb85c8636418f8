locals {
  prefix = "mine"
}
