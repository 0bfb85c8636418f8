module "outer" {
  source = "./modules/outer"
}

output "id" {
  value = module.outer.id
}
