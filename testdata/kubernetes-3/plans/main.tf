terraform {
  required_version = ">= 1.0"

  required_providers {
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.38" }
  }
}

provider "kubernetes" {
  experiments {
    manifest_resource = true
  }
}

data "kubernetes_config_map" "found" {
  metadata {
    name = "found"
  }
}

data "kubernetes_namespace" "found" {
  metadata {
    name = "found"
  }
}

data "kubernetes_persistent_volume_claim" "found" {
  metadata {
    name = "found"
  }
}

data "kubernetes_pod" "found" {
  metadata {
    name = "found"
  }
}

data "kubernetes_secret" "found" {
  metadata {
    name = "found"
  }
}

data "kubernetes_service" "found" {
  metadata {
    name = "found"
  }
}

data "kubernetes_service_account" "found" {
  metadata {
    name = "found"
  }
}

data "kubernetes_storage_class" "found" {
  metadata {
    name = "found"
  }
}

resource "kubernetes_config_map_v1" "uids" {
  metadata {
    name = "uids"
  }

  data = {
    config_map              = data.kubernetes_config_map.found.metadata[0].uid
    namespace               = data.kubernetes_namespace.found.metadata[0].uid
    persistent_volume_claim = data.kubernetes_persistent_volume_claim.found.metadata[0].uid
    pod                     = data.kubernetes_pod.found.metadata[0].uid
    secret                  = data.kubernetes_secret.found.metadata[0].uid
    service                 = data.kubernetes_service.found.metadata[0].uid
    service_account         = data.kubernetes_service_account.found.metadata[0].uid
    storage_class           = data.kubernetes_storage_class.found.metadata[0].uid
  }
}
