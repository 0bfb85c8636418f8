variable "on" {
  type = bool
}

variable "secret" {
  type      = bool
  sensitive = true
}

variable "by_name" {
  type = map(bool)
}

variable "anything" {}

variable "optional" {
  type    = string
  default = null
}

resource "acme_sink" "plain" {
  log {
    category = "kept"
    enabled  = true
  }

  log {
    category = "dropped"
    enabled  = false
  }

  # Above.
  log {
    category = "decided" # Beside.
    enabled  = var.on
  }

  log { enabled = !var.on }
}

resource "acme_sink" "repeated" {
  dynamic "log" {
    for_each = var.anything
    iterator = each_log
    content {
      category = each_log.value.name
      enabled  = each_log.value.on
    }
  }

  dynamic "log" {
    for_each = var.by_name
    content {
      category = log.key
      enabled  = log.value
    }
  }
}

resource "acme_sink" "keys_of_a_list" {
  dynamic "log" {
    for_each = var.anything
    content {
      category = log.key
      enabled  = log.value
    }
  }
}

resource "acme_sink" "sensitive" {
  log {
    enabled = var.secret
  }
}

resource "acme_sink" "read" {
  log {
    enabled = var.on
  }
}

output "logs" {
  value = length(acme_sink.read.log)
}

resource "acme_address" "absent" {
}

resource "acme_address" "set" {
  sku  = var.anything
  zone = "1"
}

resource "acme_address" "nullable" {
  sku  = var.optional # Beside.
  zone = var.optional
  tags = { team = var.optional }
}

resource "acme_address" "null" {
  sku  = null
  zone = null
}
