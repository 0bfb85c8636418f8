# One use of each rewriting step. Variables stand in for the other required arguments.

resource "google_apigee_keystores_aliases_key_cert_file" "this" {
  alias       = var.text
  cert        = var.text
  environment = var.text
  keystore    = var.text
  org_id      = var.text

  certs_info {
  }
}

resource "google_bigtable_table_iam_binding" "this" {
  instance = var.text
  members  = [var.text]
  role     = var.text
  table    = var.text
}

resource "google_bigtable_table_iam_member" "this" {
  instance = var.text
  member   = var.text
  role     = var.text
  table    = var.text
}

resource "google_bigtable_table_iam_policy" "this" {
  instance    = var.text
  policy_data = var.text
  table       = var.text
}

data "google_bigtable_table_iam_policy" "this" {
  instance = var.text
  table    = var.text
}

resource "google_cloud_run_v2_worker_pool" "this" {
  name             = var.text
  location         = var.text
  custom_audiences = [var.text]

  template {
  }
}

resource "google_cloudfunctions2_function" "this" {
  name     = var.text
  location = var.text

  service_config {
    service = var.text
  }
}

resource "google_compute_subnetwork" "this" {
  name             = var.text
  network          = var.text
  enable_flow_logs = false
}

resource "google_container_cluster" "this" {
  name = var.text

  enterprise_config {
  }

  binary_authorization {
    enabled = true
  }
}

resource "google_gke_hub_feature_membership" "this" {
  feature    = var.text
  location   = var.text
  membership = var.text

  configmanagement {
    binauthz {
    }
  }
}

resource "google_gke_hub_membership" "this" {
  membership_id = var.text
}

resource "google_memorystore_instance" "this" {
  instance_id                  = var.text
  location                     = var.text
  shard_count                  = var.size
  allow_fewer_zones_deployment = true
}

resource "google_redis_cluster" "this" {
  shard_count                  = var.size
  allow_fewer_zones_deployment = true
}

resource "google_network_security_authz_policy" "this" {
  name     = var.text
  action   = var.text
  location = var.text

  target {
    load_balancing_scheme = var.text
  }

  http_rules {
    from {
      sources {
        principals {
          contains    = var.text
          exact       = var.text
          ignore_case = true
          prefix      = var.text
          suffix      = var.text
        }
      }

      not_sources {
        principals {
          contains    = var.text
          exact       = var.text
          ignore_case = true
          prefix      = var.text
          suffix      = var.text
        }
      }
    }
  }
}

resource "google_storage_notification" "this" {
  bucket         = var.text
  payload_format = var.text
  topic          = "//pubsub.googleapis.com/projects/example/topics/uploads"
}

data "google_service_account_key" "this" {
  name    = var.text
  project = var.text
}

resource "google_backup_dr_backup_vault" "this" {
  backup_minimum_enforced_retention_duration = var.text
  backup_vault_id                            = var.text
  location                                   = var.text
  force_delete                               = true
}

resource "google_bigquery_table" "this" {
  dataset_id = var.text
  table_id   = var.text

  time_partitioning {
    type                     = "DAY"
    require_partition_filter = true
  }
}

resource "google_bigtable_gc_policy" "this" {
  column_family = var.text
  instance_name = var.text
  table         = var.text

  max_age {
    days = 7
  }
}

resource "google_bigtable_instance" "this" {
  name          = var.text
  instance_type = "PRODUCTION"
}

resource "google_compute_firewall" "this" {
  name           = var.text
  network        = var.text
  enable_logging = true
  source_ranges  = [var.text]

  allow {
    protocol = "tcp"
  }
}

resource "google_compute_network" "this" {
  name = var.text
}

data "google_compute_network" "this" {
  name = var.text
}

resource "google_dialogflow_cx_agent" "this" {
  default_language_code      = var.text
  display_name               = var.text
  location                   = var.text
  time_zone                  = var.text
  enable_stackdriver_logging = true
}

resource "google_filestore_instance" "this" {
  name = var.text
  tier = var.text
  zone = var.text

  file_shares {
    name        = var.text
    capacity_gb = var.size
  }

  networks {
    modes   = [var.text]
    network = var.text
  }
}

resource "google_healthcare_fhir_store" "this" {
  name    = var.text
  dataset = var.text
  version = var.text

  notification_config {
    pubsub_topic = var.text
  }
}

resource "google_project_access_approval_settings" "this" {
  project_id = var.text
  project    = var.text

  enrolled_services {
    cloud_product = var.text
  }
}

resource "google_compute_firewall" "quiet" {
  name           = var.text
  network        = var.text
  source_ranges  = [var.text]
  enable_logging = false

  allow {
    protocol = "tcp"
  }
}

locals {
  reads = [
    google_compute_network.this.numeric_id,
    data.google_compute_network.this.numeric_id,
  ]
}
