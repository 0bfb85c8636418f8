terraform {
  required_version = ">= 1.0"

  required_providers {
    helm = { source = "hashicorp/helm", version = "~> 2.17" }
  }
}

provider "helm" {
  kubernetes {
    insecure = true

    dynamic "exec" {
      for_each = local.absent == null ? [] : [local.absent]
      content {
        api_version = exec.value.api_version
        command     = exec.value.command
      }
    }
  }

  dynamic "registry" {
    for_each = {}
    content {
      url      = registry.key
      username = registry.value.username
      password = registry.value.password
    }
  }

  experiments {
    manifest = false
  }
}

locals {
  absent  = null
  present = { name = "present", value = 1 }
}

data "helm_template" "echo" {
  name  = "echo"
  chart = "./chart"

  set {
    name  = "number"
    value = 1
  }

  set {
    name  = "text"
    value = 1
    type  = "string"
  }

  dynamic "set" {
    for_each = ["b", "a"]
    content {
      name  = "list.key${set.key}"
      value = set.value
    }
  }

  dynamic "set" {
    for_each = { x = true, y = 2 }
    iterator = entry
    content {
      name  = "map.${entry.key}"
      value = entry.value
    }
  }

  dynamic "set" {
    for_each = toset(["p", "q"])
    content {
      name  = "set.${set.key}"
      value = set.value
      type  = null
    }
  }

  dynamic "set" {
    for_each = local.absent != null ? [local.absent] : []
    content {
      name  = set.value.name
      value = set.value.value
    }
  }

  dynamic "set" {
    for_each = local.present != null ? [local.present] : []
    content {
      name  = set.value.name
      value = set.value.value
    }
  }

  set_list {
    name  = "hosts"
    value = ["a", "b"]
  }

  set_sensitive {
    name  = "secret"
    value = "made-up"
  }

  set_string {
    name  = "unread"
    value = "unread"
  }

  postrender {
    binary_path = "/bin/cat"
  }
}

# The lists differ in their types of element, which `concat` must bring together.
data "helm_template" "only_switches" {
  name  = "echo"
  chart = "./chart"

  dynamic "set" {
    for_each = local.present != null ? [1] : []
    content {
      name  = "flag"
      value = true
    }
  }

  dynamic "set" {
    for_each = local.present != null ? [1] : []
    content {
      name  = "count"
      value = 3
      type  = "string"
    }
  }

  dynamic "set" {
    for_each = local.absent != null ? [1] : []
    content {
      name  = local.absent.name
      value = "x"
      type  = null
    }
  }
}

output "rendered" {
  value = [data.helm_template.echo.manifest, data.helm_template.only_switches.manifest]
}

output "notes" {
  value = sort(compact(split("\n", data.helm_template.echo.notes)))
}
