run "first" {
  assert {
    condition     = output.id == "x"
    error_message = "wrong"
  }
}

run "second" {
  assert {
    condition     = output.id == run.first.id
    error_message = "wrong"
  }
}
