resource "terraform_data" "first" {}

resource "terraform_data" "second" {
  input = terraform_data.first.id
}

resource "terraform_data" "awaited" {}

resource "terraform_data" "below_a_kept_one" {}

resource "terraform_data" "protected" {
  input = terraform_data.below_a_kept_one.id

  lifecycle {
    prevent_destroy = true
  }
}

resource "terraform_data" "moved_to" {}

moved {
  from = terraform_data.earlier
  to   = terraform_data.moved_to
}

module "child" {
  source     = "./child"
  depends_on = [terraform_data.awaited]
}

import {
  to = module.child.terraform_data.imported
  id = "a"
}
