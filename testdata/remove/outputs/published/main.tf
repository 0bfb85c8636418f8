variable "name" {}

output "old" {
  value = var.name
}

output "old_tested" {
  value = var.name
}
