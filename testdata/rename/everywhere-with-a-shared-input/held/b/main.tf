variable "region" {}

variable "location" {}
