module "m" {
  for_each = toset(["k"])
  source   = "acme/m/null"
}

locals {
  a = "${module.m}".k.id
  b = "${module.m["k"]}"["id"]
  c = "${module.m["k"].ids}"[0]
}
