terraform {
  source = "../app"
}

inputs = {
  old  = "a" # was needed
  kept = 1
}
