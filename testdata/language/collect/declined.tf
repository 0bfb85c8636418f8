resource "acme_gateway" "twice" {
  tls {}
  tls {}
}

resource "acme_gateway" "whole_iterator" {
  dynamic "rule" {
    for_each = var.routes
    content {
      name = jsonencode(rule)
    }
  }
}

resource "acme_gateway" "taken" {
  listeners = []
  listener {}
}

resource "acme_gateway" "indexed" {
  tls {}
}

output "indexed" {
  value = acme_gateway.indexed.tls[var.index].version
}
