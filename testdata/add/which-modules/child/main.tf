resource "acme_cdn" "a" {}
