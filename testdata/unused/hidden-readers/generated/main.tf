variable "region" {}

locals {
  tags = {}
}
