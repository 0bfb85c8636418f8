terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = "~> 2.17" }
  }
}

resource "helm_release" "app" {
  name  = "app"
  chart = "./chart"
}

resource "helm_release" "watches" {
  name  = "watches"
  chart = "./chart"

  lifecycle {
    replace_triggered_by = [helm_release.app.id]
  }
}

resource "helm_release" "named" {
  name  = "named"
  chart = "./chart"
}

resource "helm_release" "reads" {
  name      = "reads"
  namespace = helm_release.named.id
  chart     = "./chart"
}
