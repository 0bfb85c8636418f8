locals {
  in_doubt = 1
  unread   = 2
}

output "a" {
  value = "${local.in_doubt +}"
}
