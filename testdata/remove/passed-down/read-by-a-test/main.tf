variable "old" {}
