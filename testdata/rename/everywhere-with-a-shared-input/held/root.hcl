inputs = {
  region = "eu"
  team   = "a"
}
