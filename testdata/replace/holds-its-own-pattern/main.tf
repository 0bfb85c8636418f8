variable "x" {}

locals {
  plain    = "a-${var.x}"
  done     = lower((var.x))
  mixed    = [lower(var.x), var.x, lower(var.x.name)]
  argument = upper(var.x)
}
