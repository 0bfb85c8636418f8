terraform {
  required_providers {
    gh = { source = "integrations/github", version = "~> 5.0" }
  }
}
