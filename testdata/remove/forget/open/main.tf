terraform {
  required_version = ">= 1.4"
}

# Goes with it.
resource "terraform_data" "old" {
  count = 2

  lifecycle {
    prevent_destroy = true
  }
}

resource "terraform_data" "older" {}
