variable "old" {
  default = "x"
}
