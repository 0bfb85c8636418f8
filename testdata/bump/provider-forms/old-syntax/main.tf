terraform {
  required_version = "~> 0.11.0"
}

provider aws {
  version = 5.1
  region  = "${var.region}"
}
