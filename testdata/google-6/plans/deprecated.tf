resource "google_bigtable_gc_policy" "week" {
  instance_name = "main"
  table         = "events"
  column_family = "raw"

  max_age {
    days = 7
  }
}

resource "google_bigtable_instance" "production" {
  name          = "production"
  instance_type = "PRODUCTION"

  cluster {
    cluster_id = "production"
    zone       = "us-central1-a"
  }
}

resource "google_compute_network" "main" {
  name = "main"
}

output "network_id" {
  value = google_compute_network.main.numeric_id
}

resource "google_compute_firewall" "quiet" {
  name           = "quiet"
  network        = "main"
  source_ranges  = ["10.0.0.0/8"]
  enable_logging = false

  allow {
    protocol = "tcp"
  }
}

resource "google_compute_firewall" "logged" {
  name           = "logged"
  network        = "main"
  source_ranges  = ["10.0.0.0/8"]
  enable_logging = true

  allow {
    protocol = "tcp"
  }

  log_config {
    metadata = "EXCLUDE_ALL_METADATA"
  }
}

resource "google_filestore_instance" "zonal" {
  name = "zonal"
  tier = "BASIC_HDD"
  zone = "us-central1-a"

  file_shares {
    name        = "share"
    capacity_gb = 1024
  }

  networks {
    modes   = ["MODE_IPV4"]
    network = "main"
  }
}
