terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 5.0"
    }
  }
}

resource "google_project" "deletable" {
  name            = "deletable"
  project_id      = "deletable"
  skip_delete     = false
  deletion_policy = "DELETE"
}

resource "google_container_cluster" "gpus" {
  name = "gpus"

  node_config {
    guest_accelerator {
      count                          = 1
      type                           = "nvidia-l4"
      gpu_driver_installation_config = [{ gpu_driver_version = "LATEST" }]
      gpu_sharing_config             = [{ gpu_sharing_strategy = "TIME_SHARING", max_shared_clients_per_gpu = 2 }]
    }
  }

  monitoring_config {
    advanced_datapath_observability_config {
      enable_metrics = true
      relay_mode     = "DISABLED"
    }
  }
}

resource "google_container_cluster" "pools" {
  name = "pools"

  node_pool {
    name = "gpus"

    node_config {
      guest_accelerator {
        count                          = 1
        type                           = "nvidia-l4"
        gpu_driver_installation_config = [{ gpu_driver_version = "LATEST" }]
        gpu_sharing_config             = [{ gpu_sharing_strategy = "TIME_SHARING", max_shared_clients_per_gpu = 2 }]
      }
    }
  }

  monitoring_config {
    advanced_datapath_observability_config {
      enable_metrics = true
    }
  }
}

resource "google_container_node_pool" "gpus" {
  name    = "gpus"
  cluster = "gpus"

  node_config {
    guest_accelerator {
      count                          = 1
      type                           = "nvidia-l4"
      gpu_driver_installation_config = [{ gpu_driver_version = "LATEST" }]
      gpu_sharing_config             = [{ gpu_sharing_strategy = "TIME_SHARING", max_shared_clients_per_gpu = 2 }]
    }
  }
}

resource "google_composer_environment" "main" {
  name = "main"

  config {
    node_config {
      ip_allocation_policy = [{ cluster_ipv4_cidr_block = null, cluster_secondary_range_name = "pods", services_ipv4_cidr_block = null, services_secondary_range_name = "services", use_ip_aliases = true }]
    }
  }
}

resource "google_compute_subnetwork" "ranges" {
  name               = "ranges"
  network            = "main"
  ip_cidr_range      = "10.0.0.0/24"
  secondary_ip_range = [{ range_name = "pods", ip_cidr_range = "10.1.0.0/16" }]
}

resource "google_alloydb_cluster" "main" {
  cluster_id = "main"
  location   = "us-central1"
  network    = "projects/mock-project/global/networks/main"
}

resource "google_bigquery_reservation" "main" {
  name                   = "main"
  slot_capacity          = 100
  multi_region_auxiliary = true
}

resource "google_bigquery_table" "tagged" {
  dataset_id                      = "main"
  table_id                        = "tagged"
  allow_resource_tags_on_deletion = true
}

resource "google_compute_backend_service" "global" {
  name = "global"

  iap {
    oauth2_client_id     = "id"
    oauth2_client_secret = "secret"
  }

  outlier_detection {
    interval {
      seconds = 10
    }
  }
}

resource "google_compute_region_backend_service" "regional" {
  name = "regional"

  backend {
    group = "projects/mock-project/zones/us-central1-a/instanceGroups/web"
  }

  iap {
    oauth2_client_id     = "id"
    oauth2_client_secret = "secret"
  }

  outlier_detection {
    interval {
      seconds = 10
    }
  }
}

resource "google_compute_managed_ssl_certificate" "main" {
  name           = "main"
  certificate_id = 7
}

resource "google_integrations_client" "main" {
  location                = "us-central1"
  create_sample_workflows = false
}

resource "google_integrations_client" "managed_key" {
  location       = "us-east1"
  provision_gmek = true
}

resource "google_sql_database_instance" "open" {
  name             = "open"
  database_version = "POSTGRES_15"

  settings {
    tier = "db-f1-micro"

    ip_configuration {
      require_ssl = false
    }
  }
}

variable "network" {
  type    = string
  default = null
}

resource "google_sql_database_instance" "nothing_else_set" {
  name             = "nothing-else-set"
  database_version = "POSTGRES_15"

  settings {
    tier = "db-f1-micro"

    ip_configuration {
      require_ssl     = false
      private_network = var.network

      dynamic "authorized_networks" {
        for_each = []
        content {
          value = authorized_networks.value
        }
      }
    }
  }
}

resource "google_sql_database_instance" "strict" {
  name             = "strict"
  database_version = "POSTGRES_15"

  settings {
    tier = "db-f1-micro"

    ip_configuration {
      require_ssl = true
      ssl_mode    = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
    }
  }
}

resource "google_storage_bucket" "rules" {
  name     = "rules"
  location = "US"

  lifecycle_rule {
    action {
      type = "Delete"
    }

    condition {
      age    = 30
      no_age = false
    }
  }

  lifecycle_rule {
    action {
      type = "Delete"
    }

    condition {
      num_newer_versions = 3
      no_age             = true
    }
  }

  lifecycle_rule {
    action {
      type = "Delete"
    }

    condition {
      age                = 7
      num_newer_versions = 5
      no_age             = true
    }
  }

}

resource "google_vpc_access_connector" "sized" {
  name           = "sized"
  network        = "main"
  ip_cidr_range  = "10.8.0.0/28"
  min_instances  = 2
  max_instances  = 3
  min_throughput = 200
  max_throughput = 300
}
