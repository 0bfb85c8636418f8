variable "mode" { default = null }
output "open" { value = var.mode }
output "closed" { value = var.mode != null ? var.mode : "set" }
