provider "acme" {
  alias = "us"
}

resource "acme_cdn" "a" {}
