terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 7.0"
    }
  }
}

resource "google_iap_brand" "gone" {}

resource "google_notebooks_instance_iam_member" "gone" {}

resource "google_workflows_workflow" "empty" {}

resource "google_compute_backend_service" "no_iap" {
  load_balancing_scheme = "EXTERNAL"
}

resource "google_compute_instance" "no_gpus" {
  guest_accelerator {
    count = 0
    type  = "nvidia-l4"
  }
}

resource "google_secret_manager_secret_version" "unversioned" {
  secret_data_wo = "text"
}

resource "google_secret_manager_secret_version" "zero" {
  secret_data_wo         = "text"
  secret_data_wo_version = 0
}

resource "google_cloud_run_v2_worker_pool" "probed" {
  template {
    containers {
      startup_probe {
        http_get {
          http_headers {
            port = 80
          }
        }
      }
    }
  }
}

resource "google_compute_service_attachment" "main" {
  nat_subnets = ["a", "b"]
}

output "first" {
  value = google_compute_service_attachment.main.nat_subnets[0]
}

# A set can still be counted.
output "how_many" {
  value = length(google_compute_service_attachment.main.nat_subnets)
}
