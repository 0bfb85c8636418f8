variable "given" {}

data "thing_config" "this" {
  gzip = false
}

output "config" {
  value = data.thing_config.this
}

resource "thing_probe" "argument" {
  value = var.given
}
