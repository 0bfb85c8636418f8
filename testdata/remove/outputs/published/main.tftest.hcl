run "first" {
  assert {
    condition     = output.old_tested != ""
    error_message = "It is empty."
  }
}
