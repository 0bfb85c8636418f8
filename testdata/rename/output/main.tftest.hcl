override_module {
  target  = module.one
  outputs = { id = "y" }
}

run "first" {
  assert {
    condition     = module.one.id == module.many["id"].id
    error_message = "wrong"
  }
}
