resource "acme_server" "a" {
  disk {
    size = 1
  }
}

locals {
  own    = acme_server.a.disk
  chosen = var.is_own ? local.own : var.other
}

output "size" {
  value = local.chosen[0].size
}
