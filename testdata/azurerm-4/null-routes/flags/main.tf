variable "off" {
  type    = bool
  default = null
}
output "off" { value = var.off }
