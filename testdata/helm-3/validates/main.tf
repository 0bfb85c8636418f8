terraform {
  required_version = ">= 1.0"

  required_providers {
    helm = { source = "hashicorp/helm", version = "~> 2.17" }
  }
}

variable "use_exec" {
  type    = bool
  default = true
}

variable "registries" {
  type    = map(object({ username = string, password = string }))
  default = {}
}

variable "overrides" {
  type    = list(object({ name = string, value = string, type = optional(string) }))
  default = []
}

variable "postrender" {
  type    = any
  default = {}
}

provider "helm" {
  kubernetes {
    host = "https://cluster.example"

    # Only in the pipeline.
    dynamic "exec" {
      for_each = var.use_exec ? [1] : []
      content {
        api_version = "client.authentication.k8s.io/v1"
        command     = "login"
      }
    }
  }

  dynamic "registry" {
    for_each = var.registries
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

resource "helm_release" "written" {
  name    = "cache"
  chart   = "cache"
  version = ""

  set {
    name  = "replicas"
    value = 2
  }

  set_sensitive {
    name  = "password"
    value = "made-up"
  }

  # The chart would take it for a number.
  set {
    name  = "image.tag"
    value = "1.0"
    type  = "string"
  }

  set_list {
    name  = "hosts"
    value = ["a", "b"]
  }

  postrender {
    binary_path = "kustomize"
  }

  lifecycle {
    ignore_changes = [set_sensitive, postrender[0].args]
  }
}

resource "helm_release" "mixed" {
  count = 2
  name  = "web-${count.index}"
  chart = "web"

  set {
    name  = "cache"
    value = helm_release.written.metadata[0].name
  }

  dynamic "set" {
    for_each = var.overrides
    content {
      name  = set.value.name
      value = set.value.value
      type  = try(set.value.type, null)
    }
  }

  dynamic "postrender" {
    for_each = length(var.postrender) > 0 ? [var.postrender] : []
    content {
      binary_path = postrender.value.binary_path
    }
  }
}

locals {
  metadata = helm_release.written.metadata
}

output "reads" {
  value = {
    id        = helm_release.written.id
    revisions = helm_release.mixed[*].metadata[0].revision
    legacy    = helm_release.mixed.*.metadata.0.chart
    fallback  = try(helm_release.mixed[0].metadata[0].version, null)
    element   = helm_release.written.metadata[0]
    through   = local.metadata[0].namespace
    splat     = helm_release.written.metadata[*].name
  }
}
