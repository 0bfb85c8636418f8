locals {
  off = false
  on  = true
}

module "plain" {
  source = "./child"
}

module "counted" {
  source = "./child"
  count  = 1
}

moved {
  from = module.earlier
  to   = module.counted
}
