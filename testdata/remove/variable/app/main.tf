variable "kept" {}

variable "old_longer" {
  default = 0
}
