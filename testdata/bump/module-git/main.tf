module "https" {
  source = "git::https://example.com/acme/modules.git//vpc?depth=1&ref=v1.0.0"
}

module "ssh" {
  source = "git::ssh://git@example.com/acme/modules.git?ref=tags/1.0.0&depth=1"
}

module "scp" {
  source = "git@example.com:acme/modules.git//vpc"
}

module "commit" {
  source = "git::https://example.com/acme/modules?ref=3f9c2e1" # v1.0.0
}

module "ahead" {
  source = "git::https://example.com/acme/modules?ref=v3.0.0"
}

module "archive" {
  source = "https://example.com/acme/modules?archive=zip"
}

module "other" {
  source = "git::https://example.com/acme/modules-old?ref=v1.0.0"
}
