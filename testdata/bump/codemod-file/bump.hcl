codemod "versions" {
  param "aws" { type = number }
  param "vpc" {}

  bump "terraform" { to = "1.9" }
  bump "provider" "aws" { to = "~> ${param.aws}" }
  bump "provider" "azurerm" { to = "4.1" }
  bump "module" "acme/vpc/aws" { to = param.vpc }
}
