resource "acme_bucket" "a" {}

module "b" {
  source = "acme/bucket/aws"
  old    = acme_bucket.a.arn
}

resource "acme_server" "web" {
  bucket     = acme_bucket.a["arn"]
  depends_on = [acme_bucket.a]

  lifecycle {
    ignore_changes       = [acme_bucket.a]
    replace_triggered_by = [acme_bucket.a.id]
  }
}

resource "acme_server" "quoted" {
  depends_on = ["acme_bucket.a"]
}

moved {
  from = acme_bucket.old
  to   = acme_bucket.a
}

import {
  to = acme_bucket.a
  id = "a"
}
