run "first" {
  expect_failures = [var.old]
}
