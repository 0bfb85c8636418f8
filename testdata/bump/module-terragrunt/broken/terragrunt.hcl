terraform {
  source = "git::https://example.com/acme/modules.git?ref=v1.0.0"
