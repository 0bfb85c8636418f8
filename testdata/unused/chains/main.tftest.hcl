run "first" {
  assert {
    condition     = local.tested == 2
    error_message = "It is not."
  }
}
