terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 7.0"
    }
  }
}

variable "scheme" {
  type    = string
  default = null
}

resource "google_compute_backend_service" "classic" {
  name = "classic"

  iap {
    enabled = false
  }
}

resource "google_compute_global_forwarding_rule" "optional" {
  name                  = "optional"
  target                = "proxy"
  load_balancing_scheme = var.scheme
}

resource "google_secret_manager_secret_version" "plain" {
  secret                 = "main"
  secret_data            = "text"
  secret_data_wo_version = 0
}

resource "google_integrations_client" "main" {
  location               = "us-central1"
  run_as_service_account = "runner@example.com"
}

data "google_backup_dr_data_source_references" "sql" {
  location      = "us-central1"
  resource_type = "sqladmin.googleapis.com/Instance"
}
