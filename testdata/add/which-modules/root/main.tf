provider "acme" {}

resource "acme_cdn" "a" {}

module "child" {
  source = "../child"
}
