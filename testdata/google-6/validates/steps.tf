# One use of each rewriting step. Variables stand in for the other required arguments.

resource "google_project" "this" {
  name        = var.text
  project_id  = var.text
  skip_delete = false
}

resource "google_compute_instance" "this" {
  name              = var.text
  machine_type      = var.text
  guest_accelerator = [{ count = 1, type = "nvidia-l4" }]

  boot_disk {
    source = var.text
  }

  network_interface {
  }
}

resource "google_container_cluster" "this" {
  name = var.text

  node_config {
    guest_accelerator = []
  }

  node_pool {
    node_config {
      guest_accelerator = [{ count = 1, type = "nvidia-l4", gpu_partition_size = null, gpu_driver_installation_config = [{ gpu_driver_version = "LATEST" }], gpu_sharing_config = [] }]
    }
  }

  monitoring_config {
    advanced_datapath_observability_config {
      enable_metrics = true
      relay_mode     = "DISABLED"
    }
  }

  binary_authorization {
    enabled = true
  }
}

resource "google_container_node_pool" "this" {
  cluster = var.text

  node_config {
    guest_accelerator = [{ count = 1, type = "nvidia-l4", gpu_partition_size = null, gpu_driver_installation_config = [{ gpu_driver_version = "LATEST" }], gpu_sharing_config = [] }]
  }
}

resource "google_compute_instance_from_template" "this" {
  name                     = var.text
  source_instance_template = var.text
  service_account          = [{ email = var.text, scopes = ["cloud-platform"] }]
  attached_disk            = []
  guest_accelerator        = [{ count = 1, type = "nvidia-l4" }]
  scratch_disk             = [{ interface = "NVME", device_name = null, size = 375 }]

  network_interface {
    access_config  = [{ nat_ip = var.text, network_tier = null, public_ptr_domain_name = null }]
    alias_ip_range = []
  }
}

resource "google_composer_environment" "this" {
  name = var.text

  config {
    node_config {
      ip_allocation_policy = [{ cluster_ipv4_cidr_block = null, cluster_secondary_range_name = "pods", services_ipv4_cidr_block = null, services_secondary_range_name = "services", use_ip_aliases = true }]
    }
  }
}

resource "google_compute_subnetwork" "this" {
  name               = var.text
  ip_cidr_range      = var.text
  network            = var.text
  secondary_ip_range = []
}

resource "google_alloydb_cluster" "this" {
  cluster_id = var.text
  location   = var.text
  network    = var.text
}

resource "google_bigquery_reservation" "this" {
  name                   = var.text
  slot_capacity          = var.size
  multi_region_auxiliary = true
}

resource "google_bigquery_table" "this" {
  dataset_id                      = var.text
  table_id                        = var.text
  allow_resource_tags_on_deletion = true

  time_partitioning {
    type                     = "DAY"
    require_partition_filter = true
  }
}

resource "google_compute_backend_service" "this" {
  name = var.text

  iap {
    oauth2_client_id     = var.text
    oauth2_client_secret = var.text
  }

  outlier_detection {
    consecutive_errors = 2
  }
}

resource "google_compute_region_backend_service" "this" {
  name = var.text

  iap {
    oauth2_client_id     = var.text
    oauth2_client_secret = var.text
  }

  outlier_detection {
    consecutive_errors = 2
  }

  backend {
    group = var.text
  }
}

resource "google_compute_managed_ssl_certificate" "this" {
  certificate_id = var.size
}

resource "google_integrations_client" "this" {
  location                = var.text
  create_sample_workflows = false
  provision_gmek          = false
}

resource "google_sql_database_instance" "this" {
  database_version = "POSTGRES_15"

  settings {
    tier = var.text

    ip_configuration {
      require_ssl = true
    }
  }
}

resource "google_storage_bucket" "this" {
  name     = var.text
  location = var.text

  lifecycle_rule {
    action {
      type = var.text
    }

    condition {
      no_age = true
    }
  }
}

resource "google_vpc_access_connector" "this" {
  name           = var.text
  min_throughput = var.size
  max_throughput = var.size
  min_instances  = 2
  max_instances  = 3
  network        = var.text
  ip_cidr_range  = var.text
}

data "google_service_account_key" "this" {
  name    = var.text
  project = var.text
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

resource "google_project" "kept" {
  name        = var.text
  project_id  = var.text
  skip_delete = true
}

resource "google_compute_subnetwork" "literal" {
  name          = var.text
  ip_cidr_range = var.text
  network       = var.text
  secondary_ip_range = [
    { range_name = "pods", ip_cidr_range = "10.1.0.0/16" },
    { range_name = "services", ip_cidr_range = var.text },
  ]
}

resource "google_compute_subnetwork" "computed" {
  name               = var.text
  ip_cidr_range      = var.text
  network            = var.text
  secondary_ip_range = [for name, range in var.ranges : { range_name = name, ip_cidr_range = range }]
}

resource "google_compute_subnetwork" "blocks" {
  name          = var.text
  ip_cidr_range = var.text
  network       = var.text

  secondary_ip_range {
    range_name    = var.text
    ip_cidr_range = var.text
  }
}

resource "google_container_node_pool" "nullable" {
  cluster = var.text

  node_config {
    guest_accelerator = var.accelerators
  }
}

resource "google_container_cluster" "relay" {
  name = var.text

  monitoring_config {
    advanced_datapath_observability_config {
      enable_metrics = true
      relay_mode     = "INTERNAL_VPC_LB"
    }
  }
}

resource "google_container_cluster" "no_relay" {
  name = var.text

  monitoring_config {
    advanced_datapath_observability_config {
      enable_metrics = true
    }
  }
}

resource "google_sql_database_instance" "sql_server" {
  database_version = "SQLSERVER_2019_STANDARD"

  settings {
    tier = var.text

    ip_configuration {
      require_ssl = true
    }
  }
}

resource "google_sql_database_instance" "open" {
  database_version = var.text

  settings {
    tier = var.text

    ip_configuration {
      require_ssl = false
    }
  }
}

resource "google_sql_database_instance" "nullable" {
  database_version = var.text

  settings {
    tier = var.text

    ip_configuration {
      require_ssl = var.optional_flag
    }
  }
}

resource "google_storage_bucket" "any_age" {
  name     = var.text
  location = var.text

  lifecycle_rule {
    action {
      type = var.text
    }

    condition {
      age = 0
    }
  }
}

locals {
  reads = [
    google_compute_network.this.numeric_id,
  ]
}
