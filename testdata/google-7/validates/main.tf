terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 6.0"
    }
  }
}

variable "text" {
  type = string
}

variable "size" {
  type = number
}

variable "flag" {
  type = bool
}

variable "optional_flag" {
  type    = bool
  default = null
}

resource "google_bigtable_table_iam_member" "readers" {
  for_each = toset(["user:a@example.com", "user:b@example.com"])

  instance = var.text
  table    = var.text
  role     = "roles/bigtable.reader"
  member   = each.key

  lifecycle {
    ignore_changes = [instance]
  }
}

output "instances" {
  value = [for reader in google_bigtable_table_iam_member.readers : reader.instance]
}

resource "google_container_cluster" "nullable" {
  name = var.text

  dynamic "binary_authorization" {
    for_each = var.flag ? [1] : []
    content {
      enabled = var.optional_flag # Null leaves it to the fleet.
    }
  }
}

resource "google_compute_network" "many" {
  count = 2

  name = var.text
}

output "network_ids" {
  value = google_compute_network.many[*].numeric_id
}

resource "google_pubsub_topic" "elsewhere" {
  name    = var.text
  project = var.text
}

resource "google_storage_notification" "by_name" {
  bucket         = var.text
  payload_format = var.text
  topic          = google_pubsub_topic.elsewhere.name
}

resource "google_project_service" "optional" {
  service            = var.text
  disable_on_destroy = var.optional_flag
}
