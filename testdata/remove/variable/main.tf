module "app" {
  source = "./app"

  # Nobody knows what it was for.
  old_longer = 1
  old        = "gone" # soon
  kept       = 2
}

module "again" {
  source = "./app"
  kept   = 3

  old = <<EOT
text
EOT
}
