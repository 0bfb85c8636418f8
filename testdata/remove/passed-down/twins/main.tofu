variable "old" {}

output "only_here" {
  value = var.old
}
