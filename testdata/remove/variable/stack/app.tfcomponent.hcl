component "app" {
  source = "../app"
  inputs = { old = "a", kept = 1 }
}
