module "encoded" {
  source = "./encoded"
}

module "exported" {
  source = "./exported"
}

module "picked" {
  source = "./picked"
}

locals {
  all = [module.encoded, module.picked.arn]
  one = module.picked
}

resource "terraform_data" "this" {
  input      = [jsonencode(local.all), local.one.arn]
  depends_on = [module.picked]
}

output "exported" {
  value = module.exported
}
