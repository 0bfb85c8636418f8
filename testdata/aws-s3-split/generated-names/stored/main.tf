variable "teams" {}

provider "aws" {}

module "teams" {
  source   = "../bucket"
  for_each = var.teams
}
