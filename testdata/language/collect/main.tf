resource "acme_gateway" "written" {
  name = "written"

  # The first.
  rule {
    name     = "a" # Beside.
    priority = 1
  } # After.

  tls { version = "1.3" }

  # The second.
  rule {
    name = "b"
    body = <<-EOT
      Text.
    EOT

    header {
      for = "x"
    }

    match {
      path = "/"
    }

    header {}
  }

  listener {
    port = 80
  }

  lifecycle {
    ignore_changes = [listener[0].port, rule[1].match[0].path, tls[0].version]
  }
}

resource "acme_gateway" "dynamic" {
  dynamic "rule" {
    # One for each route.
    for_each = var.routes
    iterator = route
    content {
      name = "${route.key}-${route.value.name}"

      dynamic "header" {
        for_each = route.value.headers
        iterator = route
        content {
          name = [for route_value in route.value : route_value]
        }
      }

      dynamic "match" {
        for_each = route.value.path == null ? [] : [route.value.path]
        content {
          path = "${match.value}/${route.key}"
        }
      }
    }
  }

  dynamic "tls" {
    for_each = var.tls
    content {
      version = tls.value
    }
  }

  dynamic "listener" {
    for_each = {
      http = 80
    }
    content {
      port = listener.value
    }
  }
}

resource "acme_gateway" "both" {
  rule {
    name = "first"
  }
  # Only when debugging.
  dynamic "rule" {
    for_each = var.debug ? [1] : []
    content {
      name = "debug"
    }
  }
  dynamic "rule" {
    for_each = toset(var.names)
    content {
      name = rule.key
    }
  }
  rule {
    name = "last"
  }
}

output "reads" {
  value = [
    acme_gateway.written.tls[0].version,
    acme_gateway.written.tls.0.version,
    acme_gateway.written.tls[*].version,
    acme_gateway.written.tls[0],
    length(acme_gateway.written.tls),
    acme_gateway.written.listener[0].port,
    acme_gateway.written.rule[1].match[0].path,
  ]
}
