variable "teams" {}

provider "aws" {}

module "others" {
  source   = "../bucket"
  for_each = var.teams
}
