terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = "~> 2.17" }
  }
}

resource "helm_release" "range" {
  count   = 2
  version = "~1.2"
}

resource "helm_release" "exact" {
  version = "v1.2.3-rc.1"
}

resource "helm_release" "input" {
  version = var.chart_version
}

output "each_element" {
  value = helm_release.range[*].metadata[0]
}
