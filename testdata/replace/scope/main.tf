variable "x" {
  validation {
    condition     = var.x != ""
    error_message = "It is empty."
  }
}

locals {
  x       = local.trimmed
  trimmed = trimspace(var.x)

  longer   = var.x.a[0]
  other    = var.xy
  hidden   = [for var in var.x : var.x]
  captured = [for local in [1] : var.x]
}

resource "acme_server" "a" {
  for_each = var.x

  dynamic "disk" {
    for_each = var.x
    iterator = local
    content {
      size = var.x
    }
  }
}
