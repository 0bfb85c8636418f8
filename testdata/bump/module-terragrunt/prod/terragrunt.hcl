include "common" {
  path   = "../_common/vpc.hcl"
  expose = true
}

terraform {
  source = "${include.common.locals.repository}//vpc?ref=v0.9.0"
}
