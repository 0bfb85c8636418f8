resource "null_resource" "same" {
  triggers = { on = "tofu" }
}

resource "null_resource" "own" {
  triggers = { on = "tofu" }
}

resource "null_resource" "differs" {
  provider = null.other
}
