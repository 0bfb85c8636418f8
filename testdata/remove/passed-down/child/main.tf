variable "old" {}

resource "terraform_data" "a" {}
