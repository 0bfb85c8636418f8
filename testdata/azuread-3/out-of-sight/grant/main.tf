variable "group" { type = object({ id = string }) }
output "principal_id" { value = var.group.id }
