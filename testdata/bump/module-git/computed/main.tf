module "start" {
  source = "${local.repository}//vpc?ref=v1.0.0"
}

module "ref" {
  source = "${local.repository}//vpc?ref=${local.release}"
}

module "function" {
  source = format("git::https://example.com/acme/modules.git?ref=%s", "v1.0.0")
}
