unit "vpc" {
  source = "git::https://example.com/acme/modules.git//units/vpc?ref=v1.0.0"
  path   = "vpc"
}
