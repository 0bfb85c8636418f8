variable "script" {
  default = "echo"
}

locals {
  scripts = { web = base64gzip("a"), db = file("db.sh") }
}

resource "thing_disk" "each" {
  for_each = toset(["a"])
  gzip     = true
}

resource "thing_disk" "shown" {}

output "shown" {
  value = thing_disk.shown
}

module "child" {
  source = "./child"
  given  = local.scripts.web
}

resource "thing_probe" "either" {
  value = var.script == "" ? null : try(local.scripts.db, var.script)
}

resource "thing_probe" "any_key" {
  value = lookup(local.scripts, var.script, null)
}

resource "thing_probe" "keyed" {
  value = resource.thing_disk.each["a"].id
}

resource "thing_probe" "elements" {
  value = [for disk in thing_disk.each : disk.arn]
}

resource "thing_probe" "output" {
  value = module.child.config.rendered
}

resource "thing_probe" "call" {
  # Only a whole call is opened.
  value = (base64encode(upper("a")))
}

resource "thing_probe" "inner_call" {
  value = "#${base64encode("a")}"
}
