module "start" {
  source = "${local.repository}//vpc?ref=v1.0.0"
}

module "ref" {
  source = "${local.repository}//vpc?ref=${local.release}"
}
