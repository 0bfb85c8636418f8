variable "database" {}

resource "terraform_data" "seed" {
  triggers_replace = var.database
}
