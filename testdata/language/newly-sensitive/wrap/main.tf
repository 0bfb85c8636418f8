variable "value" { type = string }

output "text" {
  value = upper(var.value)
}
