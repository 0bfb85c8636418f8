variable "x" {}

locals {
  xs = var.x
}
