variable "database" {}

resource "null_resource" "seed" {
  triggers = { database = var.database }
}
