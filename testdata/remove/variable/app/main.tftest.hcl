variables {
  kept = 1
  old  = "a"
}

run "first" {
  variables {
    old = "b"
  }

  command = plan
}
