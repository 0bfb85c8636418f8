variable "idle" {}
