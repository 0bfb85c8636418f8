resource "terraform_data" "imported" {}

resource "terraform_data" "cleans_up" {
  provisioner "local-exec" {
    when    = destroy
    command = "true"
  }
}
