terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 6.0"
    }
  }
}

resource "google_project_service" "iam" {
  service = "iam.googleapis.com"
}

resource "google_apigee_keystores_aliases_key_cert_file" "main" {
  org_id      = "org"
  environment = "test"
  keystore    = "main"
  alias       = "main"
  cert        = "certificate"

  certs_info {
  }
}

resource "google_artifact_registry_repository" "docker" {
  repository_id = "docker"
  format        = "DOCKER"
  mode          = "REMOTE_REPOSITORY"

  remote_repository_config {
    docker_repository {
    }
  }
}

resource "google_artifact_registry_repository" "maven" {
  repository_id = "maven"
  format        = "MAVEN"
  mode          = "REMOTE_REPOSITORY"

  remote_repository_config {
    maven_repository {
    }
  }
}

resource "google_artifact_registry_repository" "npm" {
  repository_id = "npm"
  format        = "NPM"
  mode          = "REMOTE_REPOSITORY"

  remote_repository_config {
    npm_repository {
    }
  }
}

resource "google_artifact_registry_repository" "python" {
  repository_id = "python"
  format        = "PYTHON"
  mode          = "REMOTE_REPOSITORY"

  remote_repository_config {
    python_repository {
    }
  }
}

resource "google_bigtable_table_iam_binding" "readers" {
  instance = "main"
  table    = "events"
  role     = "roles/bigtable.reader"
  members  = ["user:a@example.com"]
}

resource "google_bigtable_table_iam_member" "readers" {
  instance = "main"
  table    = "events"
  role     = "roles/bigtable.reader"
  member   = "user:a@example.com"
}

resource "google_bigtable_table_iam_policy" "readers" {
  instance    = "main"
  table       = "events"
  policy_data = jsonencode({ bindings = [] })
}

resource "google_cloudfunctions2_function" "main" {
  name     = "main"
  location = "us-central1"

  service_config {
    service = "main"
  }
}

resource "google_compute_subnetwork" "quiet" {
  name             = "quiet"
  network          = "main"
  ip_cidr_range    = "10.0.0.0/24"
  enable_flow_logs = false
}

resource "google_memorystore_instance" "main" {
  instance_id                  = "main"
  location                     = "us-central1"
  shard_count                  = 1
  allow_fewer_zones_deployment = true
}

resource "google_redis_cluster" "main" {
  name                         = "main"
  shard_count                  = 1
  allow_fewer_zones_deployment = true
}

resource "google_pubsub_topic" "events" {
  name = "events"
}

resource "google_secret_manager_secret_version" "unchanged" {
  secret      = "projects/mock-project/secrets/main"
  secret_data = "text"
}

resource "google_storage_notification" "full_name" {
  bucket         = "uploads"
  payload_format = "JSON_API_V1"
  topic          = "//pubsub.googleapis.com/projects/mock-project/topics/events"
}

resource "google_storage_notification" "bare_name" {
  bucket         = "uploads"
  payload_format = "JSON_API_V1"
  topic          = google_pubsub_topic.events.name
}
