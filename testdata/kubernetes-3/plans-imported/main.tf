terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.38" }
  }
}

resource "kubernetes_namespace" "this" {
  metadata {
    name = "this"
  }
}

resource "kubernetes_cluster_role" "this" {
  metadata {
    name = "this"
  }

  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "kubernetes_cluster_role_binding" "this" {
  metadata {
    name = "this"
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = kubernetes_cluster_role.this.metadata[0].name
  }

  subject {
    kind      = "Group"
    name      = "readers"
    api_group = "rbac.authorization.k8s.io"
  }
}

resource "kubernetes_priority_class" "this" {
  metadata {
    name = "this"
  }

  value = 10
}

resource "kubernetes_storage_class" "this" {
  metadata {
    name = "this"
  }

  storage_provisioner = "example.com/disk"
}

resource "kubernetes_ingress_class" "this" {
  metadata {
    name = "this"
  }

  spec {
    controller = "example.com/ingress"
  }
}

resource "kubernetes_config_map" "this" {
  metadata {
    name = "this"
  }

  data = { key = "value" }
}

resource "kubernetes_role" "this" {
  metadata {
    name      = "this"
    namespace = kubernetes_namespace.this.metadata[0].name
  }

  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "kubernetes_role_binding" "this" {
  metadata {
    name      = "this"
    namespace = kubernetes_namespace.this.metadata[0].name
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = kubernetes_role.this.metadata[0].name
  }

  subject {
    kind      = "Group"
    name      = "readers"
    api_group = "rbac.authorization.k8s.io"
  }
}

resource "kubernetes_limit_range" "this" {
  metadata {
    name      = "this"
    namespace = kubernetes_namespace.this.metadata[0].name
  }

  spec {
    limit {
      type = "Pod"
      max  = { cpu = "1" }
    }
  }
}

resource "kubernetes_network_policy" "this" {
  metadata {
    name      = "this"
    namespace = kubernetes_namespace.this.metadata[0].name
  }

  spec {
    policy_types = ["Ingress"]

    pod_selector {}
  }
}
