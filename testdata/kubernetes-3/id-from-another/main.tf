provider "kubernetes" {}
resource "kubernetes_namespace" "n" {
  metadata {
    name = "app"
  }
}
resource "kubernetes_config_map" "c" {
  metadata {
    name      = "c"
    namespace = kubernetes_namespace.n.id
  }
}
