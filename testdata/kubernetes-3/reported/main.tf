terraform {
  required_version = ">= 1.0"

  required_providers {
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.38" }
  }
}

resource "kubernetes_pod_security_policy" "strict" {}

resource "kubernetes_daemonset" "agent" {}

resource "kubernetes_ingress" "web" {}

resource "kubernetes_stateful_set" "database" {}

resource "kubernetes_manifest" "issuer" {}

resource "kubernetes_config_map" "generated" {
  metadata {
    generate_name = "settings-"
  }
}
