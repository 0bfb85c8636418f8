terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 5.0"
    }
  }
}

variable "size" {}

resource "google_folder" "unguarded" {}

resource "google_datastore_index" "gone" {}

resource "google_cloud_run_service" "replaceable" {
  template {
    spec {
      containers {
        working_dir = "/srv"
      }
    }
  }
}

# Either of the two may be null, so neither is removed.
resource "google_vpc_access_connector" "sized" {
  min_instances  = var.size.instances
  min_throughput = var.size.throughput
}

resource "google_storage_bucket" "overridden" {
  lifecycle_rule {
    condition {
      age    = 30
      no_age = true
    }
  }
}

resource "google_compute_instance_from_template" "private" {
  network_interface {
    access_config = []
  }
}

variable "iap" {}

# With no block, version 6 leaves IAP as it is.
resource "google_compute_backend_service" "switched" {
  dynamic "iap" {
    for_each = var.iap ? [1] : []
    content {
      oauth2_client_id = "id"
    }
  }
}

resource "google_storage_bucket" "from_input" {
  lifecycle_rule {
    condition {
      age = var.size.days
    }
  }
}

resource "google_storage_bucket" "switched" {
  lifecycle_rule {
    condition {
      age    = 30
      no_age = var.size.ageless
    }
  }
}
