module "child" {
  source   = "./child"
  for_each = toset(["a"])
}

resource "terraform_data" "a" {
  input = [for child in module.child : child.old_but_read]
}

output "old" {
  value = module.child["a"].old
}
