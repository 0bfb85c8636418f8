variable "region" {}

variable "size" {
  default = "small"
}

variable "other" {
  default = "small"
}

resource "acme_server" "a" {
  zone   = "${var.region}a"
  whole  = "${var.region}"
  trim   = "a ${~var.region}"
  size   = "small"
  longer = "small-${var.size}"
  keys   = { "small" = 1 }
  name   = upper("a")
  tags   = { Name = "${upper("a")} ${upper("keep")}", Team = upper("b") }
}
