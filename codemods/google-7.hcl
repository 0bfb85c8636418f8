# Follows the 7.0 upgrade guide, and the provider's source at 6.49.2 and 7.33.0.
# Plain removals, new types of values and newly required arguments are reported from the schemas.
codemod "google-7" {
  description = "Upgrade to version 7 of the Google provider"
  requires    = { google = ">= 7.33" }

  upgrade "google" {
    from = 6
    to   = 7
  }

  # New guards against deletion. One that the plan would turn on is a choice, so keeping it off is unsafe.

  resource "google_alloydb_cluster" {
    report {
      when           = nullable(self.deletion_protection)
      before_upgrade = true
      impact         = "info"
      message        = "deletion_protection now defaults to true, which blocks destroy and replacement. Set true to accept that, or false."
    }
  }

  resource "google_secure_source_manager_instance" "google_secure_source_manager_repository" {
    set "deletion_policy" {
      before_upgrade = true
      value          = "DELETE"
      fallback       = true
      unsafe         = "Leaves it open to deletion, as 6.x did. Write \"PREVENT\" to take the new guard."
    }
  }

  # Other changes in 7.x

  resource "google_project_service" {
    set "disable_on_destroy" {
      before_upgrade = true
      value          = true
      fallback       = true
    }
  }

  resource "google_apigee_keystores_aliases_key_cert_file" {
    # Now read-only; the API never used it.
    remove "certs_info" {
      when       = true
      references = "keep"
    }
  }

  resource "google_artifact_registry_repository" {
    set "remote_repository_config.docker_repository.public_repository" {
      when           = item.custom_repository == null
      before_upgrade = true
      value          = "DOCKER_HUB"
      fallback       = true
    }
    set "remote_repository_config.maven_repository.public_repository" {
      when           = item.custom_repository == null
      before_upgrade = true
      value          = "MAVEN_CENTRAL"
      fallback       = true
    }
    set "remote_repository_config.npm_repository.public_repository" {
      when           = item.custom_repository == null
      before_upgrade = true
      value          = "NPMJS"
      fallback       = true
    }
    set "remote_repository_config.python_repository.public_repository" {
      when           = item.custom_repository == null
      before_upgrade = true
      value          = "PYPI"
      fallback       = true
    }
  }

  resource "google_bigtable_table_iam_binding" "google_bigtable_table_iam_member" "google_bigtable_table_iam_policy" {
    # The provider migrates the state.
    rename "instance" { to = "instance_name" }
  }

  data "google_bigtable_table_iam_policy" {
    # source: google/services/bigtable/iam_bigtable_table.go
    rename "instance" { to = "instance_name" }
  }

  resource "google_cloud_run_v2_worker_pool" {
    remove "custom_audiences" { unsafe = "Drops a setting that does not apply to worker pools." }
  }

  resource "google_cloudfunctions2_function" {
    # Now read-only.
    remove "service_config.service" {
      when       = true
      references = "keep"
    }
  }

  resource "google_compute_subnetwork" {
    remove "enable_flow_logs" { when = old == (self.log_config != null) }
    report "enable_flow_logs" {
      message = "Flow logs are on whenever log_config is present. Write that block with the current settings, then delete this."
    }
  }

  resource "google_container_cluster" {
    remove "enterprise_config" { unsafe = "Drops the tier, which GKE features no longer need." }
  }

  resource "google_data_loss_prevention_job_trigger" {
    report "inspect_job.actions.publish_findings_to_cloud_data_catalog" {
      message = "Publish to Dataplex with publish_findings_to_dataplex_catalog."
    }
  }

  resource "google_gke_hub_feature_membership" {
    remove "configmanagement.binauthz" { unsafe = "Drops a setting that has no successor here." }
  }

  resource "google_gke_hub_membership" {
    # Only google-beta had it.
    remove "description" { unsafe = "Drops the description." }
  }

  resource "google_memorystore_instance" "google_redis_cluster" {
    # Users could never control it.
    remove "allow_fewer_zones_deployment" { when = true }
  }

  resource "google_network_security_authz_policy" {
    rename "http_rules.from.sources.principals.contains" {
      to     = "http_rules.from.sources.principals.principal.contains"
      unsafe = "Plans an in-place update."
    }
    rename "http_rules.from.sources.principals.exact" {
      to     = "http_rules.from.sources.principals.principal.exact"
      unsafe = "Plans an in-place update."
    }
    rename "http_rules.from.sources.principals.ignore_case" {
      to     = "http_rules.from.sources.principals.principal.ignore_case"
      unsafe = "Plans an in-place update."
    }
    rename "http_rules.from.sources.principals.prefix" {
      to     = "http_rules.from.sources.principals.principal.prefix"
      unsafe = "Plans an in-place update."
    }
    rename "http_rules.from.sources.principals.suffix" {
      to     = "http_rules.from.sources.principals.principal.suffix"
      unsafe = "Plans an in-place update."
    }
    rename "http_rules.from.not_sources.principals.contains" {
      to     = "http_rules.from.not_sources.principals.principal.contains"
      unsafe = "Plans an in-place update."
    }
    rename "http_rules.from.not_sources.principals.exact" {
      to     = "http_rules.from.not_sources.principals.principal.exact"
      unsafe = "Plans an in-place update."
    }
    rename "http_rules.from.not_sources.principals.ignore_case" {
      to     = "http_rules.from.not_sources.principals.principal.ignore_case"
      unsafe = "Plans an in-place update."
    }
    rename "http_rules.from.not_sources.principals.prefix" {
      to     = "http_rules.from.not_sources.principals.principal.prefix"
      unsafe = "Plans an in-place update."
    }
    rename "http_rules.from.not_sources.principals.suffix" {
      to     = "http_rules.from.not_sources.principals.principal.suffix"
      unsafe = "Plans an in-place update."
    }
  }

  resource "google_public_ca_external_account_key" {
    report "b64_mac_key" { message = "Read mac_key, and check which encoding your ACME client expects." }
    report "b64url_mac_key" { message = "Read mac_key, and check which encoding your ACME client expects." }
  }

  resource "google_sql_user" {
    report "password_wo" {
      when    = !has(self.password_wo_version)
      only    = "written"
      message = "Also set password_wo_version: the two now go together."
    }
    report "password_wo_version" {
      when    = !has(self.password_wo)
      only    = "written"
      message = "Also set password_wo, or delete this: the two now go together."
    }
  }

  # 6.x also took a bare name, and a full name that starts with the service.
  resource "google_storage_notification" {
    set "topic" {
      when      = startswith(old, "//pubsub.googleapis.com/")
      unknown   = "skip"
      value     = trimprefix(old, "//pubsub.googleapis.com/")
      overwrite = true
    }
    set "topic" {
      when      = owner(old, "google_pubsub_topic.name") != null && !has(definition(old).project) && !has(definition(old).provider) && !has(self.provider)
      value     = owner(old, "google_pubsub_topic.name").id
      overwrite = true
    }
    set "topic" {
      when      = owner(old, "google_pubsub_topic.name") != null
      value     = owner(old, "google_pubsub_topic.name").id
      overwrite = true
      unsafe    = "The bare name meant a topic in the project of the notification's provider. If this one is in another, the notification is replaced."
    }
    report "topic" {
      when    = begins(old, "//")
      only    = "written"
      message = "Drop //pubsub.googleapis.com/ from the start, which 7.x rejects."
    }
    report "topic" {
      when = !(
        begins(old, "//") || begins(old, "projects/") ||
        (length(origins(old)) == 1 && (contains(origins(old), "google_pubsub_topic.id") || contains(origins(old), "data.google_pubsub_topic.id")))
      )
      only           = "written"
      before_upgrade = true
      message        = "Any form but projects/PROJECT/topics/NAME now replaces the notification or is rejected. Write it so, or read the topic's id."
    }
  }

  resource "google_storage_transfer_job" {
    report "transfer_spec.gcs_data_sink.path" "transfer_spec.gcs_data_source.path" "replication_spec.gcs_data_sink.path" "replication_spec.gcs_data_source.path" {
      when    = begins(old, "/") || startswith(old, "/")
      unknown = "skip"
      only    = "written"
      message = "A leading slash is now rejected. Dropping it changes the prefix, so check the object names."
    }
  }

  resource "google_vertex_ai_endpoint" {
    report "private_service_connect_config.enable_secure_private_service_connect" {
      message = "Only google-beta has this now. Use that provider here, or delete it."
    }
  }

  resource "google_beyondcorp_application" "google_beyondcorp_application_iam_*" {
    report {
      message = "This type is gone. Use google_beyondcorp_security_gateway_application and its IAM resources. Take this out of state before upgrading."
    }
  }

  data "google_beyondcorp_application_iam_policy" {
    report {
      message = "This type is gone. Use the google_beyondcorp_security_gateway_application_iam_policy data source."
    }
  }

  resource "google_notebooks_location" {
    report { message = "It never worked. Delete it and take it out of state." }
  }

  resource "google_tpu_node" {
    report {
      message = "This type is gone. Move the workload to a google_tpu_v2_vm, a different machine, before upgrading."
    }
  }

  data "google_tpu_tensorflow_versions" {
    report { message = "This type is gone. Use the google_tpu_v2_runtime_versions data source of google-beta." }
  }

  resource "google_data_catalog_entry_group_iam_*" "google_data_catalog_tag_template_iam_*" "google_network_services_service_binding" "google_pubsub_lite_*" {
    report {
      impact  = "deprecated"
      message = "This type is deprecated. `terraform validate` on the new version says what replaces it."
    }
  }

  resource "google_notebooks_environment" "google_notebooks_instance_iam_*" "google_notebooks_runtime_iam_*" {
    report {
      impact  = "deprecated"
      message = "This type is deprecated. `terraform validate` on the new version says what replaces it."
    }
  }

  data "google_data_catalog_entry_group_iam_policy" "google_data_catalog_tag_template_iam_policy" "google_notebooks_*" {
    report {
      impact  = "deprecated"
      message = "This type is deprecated. `terraform validate` on the new version says what replaces it."
    }
  }

  include "./parts/google-deprecated.hcl" {}
}
