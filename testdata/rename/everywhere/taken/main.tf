variable "region" {}

variable "location" {
  default = null
}
