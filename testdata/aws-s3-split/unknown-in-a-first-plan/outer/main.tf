variable "arn" {}
variable "given" {}

locals {
  arn = var.arn
}

module "inner" {
  source = "../inner"
  arn    = local.arn
  given  = var.given
  list   = [local.arn]
  set    = [local.arn, "other"]
}
