terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 6.0"
    }
  }
}

variable "optional" {
  default = null
}

resource "google_artifact_registry_repository" "optional" {
  remote_repository_config {
    docker_repository {
      public_repository = var.optional
    }
  }
}

resource "google_pubsub_topic" "here" {
  name = "events"
}

resource "google_pubsub_topic" "elsewhere" {
  provider = google.other
  name     = "events"
}

resource "google_storage_notification" "topic_elsewhere" {
  topic = google_pubsub_topic.elsewhere.name
}

resource "google_storage_notification" "itself_elsewhere" {
  provider = google.other
  topic    = google_pubsub_topic.here.name
}
