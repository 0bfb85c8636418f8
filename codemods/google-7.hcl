# Follows the 7.0 upgrade guide, and the provider's source at 6.49.2 and 7.33.0.
# Plain removals are reported from the schemas.
codemod "google-7" {
  description = "Upgrade to version 7 of the Google provider"
  requires    = { google = ">= 7.33" }

  upgrade "google" {
    from = 6
    to   = 7
  }

  # New guards against deletion. These are reported, never switched off.

  resource "google_alloydb_cluster" {
    report {
      when           = !has(self.deletion_protection)
      before_upgrade = true
      message        = "deletion_protection now defaults to true, which blocks destroy and replacement. Set true to accept that, or false."
    }
  }

  resource "google_secure_source_manager_instance" "google_secure_source_manager_repository" {
    report {
      when           = !has(self.deletion_policy)
      before_upgrade = true
      message        = "deletion_policy now defaults to \"PREVENT\", which blocks destroy and replacement. Set \"PREVENT\" to accept that, or \"DELETE\"."
    }
  }

  resource "google_project_service" {
    report {
      when           = !has(self.disable_on_destroy)
      before_upgrade = true
      message        = "Destroying this now leaves the API enabled, and the next plan shows a harmless update. Set disable_on_destroy to choose."
    }
  }

  # Other changes in 7.x

  resource "google_apigee_env_keystore" {
    report {
      when    = !has(self.name)
      message = "name is now required. Set the current name."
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
    report "remote_repository_config.docker_repository" {
      when           = !has(old.public_repository) && !has(old.custom_repository)
      only           = "written"
      before_upgrade = true
      message        = "public_repository no longer defaults to \"DOCKER_HUB\". Set what the repository has now, or it may be replaced."
    }
    report "remote_repository_config.maven_repository" {
      when           = !has(old.public_repository) && !has(old.custom_repository)
      only           = "written"
      before_upgrade = true
      message        = "public_repository no longer defaults to \"MAVEN_CENTRAL\". Set what the repository has now, or it may be replaced."
    }
    report "remote_repository_config.npm_repository" {
      when           = !has(old.public_repository) && !has(old.custom_repository)
      only           = "written"
      before_upgrade = true
      message        = "public_repository no longer defaults to \"NPMJS\". Set what the repository has now, or it may be replaced."
    }
    report "remote_repository_config.python_repository" {
      when           = !has(old.public_repository) && !has(old.custom_repository)
      only           = "written"
      before_upgrade = true
      message        = "public_repository no longer defaults to \"PYPI\". Set what the repository has now, or it may be replaced."
    }
  }

  resource "google_beyondcorp_security_gateway_application" {
    report "endpoint_matchers" {
      when    = !has(old.ports)
      only    = "written"
      message = "ports is now required."
    }
  }

  resource "google_bigtable_table_iam_binding" "google_bigtable_table_iam_member" "google_bigtable_table_iam_policy" {
    # The provider migrates the state.
    rename "instance" { to = "instance_name" }
  }

  data "google_bigtable_table_iam_policy" {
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
    report "event_trigger" {
      when    = !has(old.event_type)
      only    = "written"
      message = "event_type is now required. Set what the trigger has now."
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

  resource "google_discovery_engine_cmek_config" {
    report {
      when    = !has(self.cmek_config_id)
      message = "cmek_config_id is now required. Set the current ID."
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

  resource "google_netapp_volume" {
    report "hybrid_replication_parameters.peer_ip_addresses" {
      only           = "written"
      before_upgrade = true
      message        = "This is now a list of addresses."
    }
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

  resource "google_network_services_lb_traffic_extension" {
    report {
      when    = !has(self.load_balancing_scheme)
      message = "load_balancing_scheme is now required. Set the scheme of the forwarding rules."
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

  resource "google_storage_bucket" {
    report "retention_policy.retention_period" {
      only           = "read"
      before_upgrade = true
      message        = "This is now a string. Wrap it in tonumber() before comparing it with ==."
    }
  }

  resource "google_storage_notification" {
    set "topic" {
      when      = startswith(old, "//pubsub.googleapis.com/")
      unknown   = "skip"
      value     = trimprefix(old, "//pubsub.googleapis.com/")
      overwrite = true
    }
    report "topic" {
      when    = !startswith(old, "projects/")
      unknown = "skip"
      only    = "written"
      message = "Write the topic as projects/PROJECT/topics/NAME."
    }
  }

  resource "google_storage_transfer_job" {
    report "transfer_spec.gcs_data_sink.path" {
      when    = startswith(old, "/")
      unknown = "skip"
      only    = "written"
      message = "A leading slash is now rejected. Dropping it changes the prefix, so check the object names."
    }
    report "transfer_spec.gcs_data_source.path" {
      when    = startswith(old, "/")
      unknown = "skip"
      only    = "written"
      message = "A leading slash is now rejected. Dropping it changes the prefix, so check the object names."
    }
    report "replication_spec.gcs_data_sink.path" {
      when    = startswith(old, "/")
      unknown = "skip"
      only    = "written"
      message = "A leading slash is now rejected. Dropping it changes the prefix, so check the object names."
    }
    report "replication_spec.gcs_data_source.path" {
      when    = startswith(old, "/")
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

  resource "google_vertex_ai_index" {
    report {
      when    = !has(self.metadata.config)
      message = "A metadata block with a config block is now required. Set what the index has now."
    }
  }

  data "google_service_account_key" {
    # It had no effect.
    remove "project" { when = true }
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

  # Deprecated in both 6.x and 7.x. google-6 has the same steps.

  resource "google_backup_dr_backup_vault" {
    rename "force_delete" {
      to     = "ignore_inactive_datasources"
      unsafe = "Plans an in-place update."
    }
  }

  resource "google_beyondcorp_security_gateway" {
    report "location" { message = "Deprecated. Delete it if the plan shows no replacement." }
  }

  resource "google_bigquery_connection" {
    report "cloud_spanner.use_serverless_analytics" {
      message = "Consider use_data_boost, which needs use_parallelism and is billed separately."
    }
  }

  resource "google_bigquery_table" {
    rename "time_partitioning.require_partition_filter" {
      to     = "require_partition_filter"
      unsafe = "Plans an in-place update."
    }
  }

  resource "google_bigtable_gc_policy" {
    # The provider treats an equal duration as no change.
    rename "max_age.days" {
      to    = "max_age.duration"
      value = "${old * 24}h"
    }
  }

  resource "google_bigtable_instance" {
    remove "instance_type" { when = old == "PRODUCTION" }
    report "instance_type" { message = "Deleting this upgrades a development instance to production for good." }
  }

  resource "google_certificate_manager_certificate" {
    report "self_managed.certificate_pem" {
      message = "Use pem_certificate. A change here replaces the resource, so wait until it is next recreated."
    }
    report "self_managed.private_key_pem" {
      message = "Use pem_private_key. A change here replaces the resource, so wait until it is next recreated."
    }
  }

  resource "google_cloud_run_service" {
    report "template.spec.containers.env_from" "template.spec.containers.working_dir" {
      only    = "written"
      message = "Cloud Run does not support it, but deleting it may replace the service. Check the plan."
    }
  }

  resource "google_compute_firewall" {
    remove "enable_logging" { when = old == (self.log_config != null) }
    rename "enable_logging" {
      when   = old == true
      to     = "log_config.metadata"
      value  = "INCLUDE_ALL_METADATA"
      unsafe = "Assumes the default metadata level."
    }
    report "enable_logging" { message = "Logging is on whenever log_config is present. Make that block conditional." }
  }

  resource "google_compute_interconnect" {
    report "macsec.pre_shared_keys.fail_open" { message = "Set fail_open once, on the macsec block." }
  }

  resource "google_compute_network" {
    redirect "numeric_id" { to = "network_id" }
  }

  data "google_compute_network" {
    redirect "numeric_id" {
      to     = "network_id"
      unsafe = "The value becomes a number, not a string."
    }
  }

  resource "google_container_cluster" {
    rename "binary_authorization.enabled" {
      to     = "binary_authorization.evaluation_mode"
      value  = old ? "PROJECT_SINGLETON_POLICY_ENFORCE" : "DISABLED"
      unsafe = "Plans an in-place update."
    }
  }

  resource "google_dialogflow_cx_agent" {
    rename "enable_stackdriver_logging" {
      to     = "advanced_settings.logging_settings.enable_stackdriver_logging"
      unsafe = "Plans an in-place update."
    }
  }

  resource "google_filestore_instance" {
    # State already holds the zone under both names.
    rename "zone" { to = "location" }
  }

  resource "google_gemini_gemini_gcp_enablement_setting" {
    report "disable_web_grounding" { message = "Choose a web_grounding_type instead." }
  }

  resource "google_gke_hub_feature" {
    report "fleet_default_member_config.configmanagement.config_sync.oci.version" {
      message = "Set version on the configmanagement block."
    }
  }

  resource "google_gke_hub_feature_membership" {
    report "mesh.control_plane" { message = "Use mesh.management, which also covers the data plane." }
  }

  resource "google_healthcare_fhir_store" {
    rename "notification_config" {
      to     = "notification_configs"
      unsafe = "Plans an in-place update. Check that subscribers accept the new messages."
    }
  }

  resource "google_memorystore_instance" {
    report "desired_psc_auto_connections" {
      message = "Use desired_auto_created_endpoints. A change here replaces the resource, so wait until it is next recreated."
    }
    report "discovery_endpoints" { message = "Read the addresses from endpoints." }
    report "psc_auto_connections" { message = "Read endpoints[*].connections[*].psc_auto_connection." }
  }

  resource "google_network_security_intercept_endpoint_group_association" "google_network_security_mirroring_endpoint_group_association" {
    report "locations_details" { message = "Read locations, which is a set." }
  }

  resource "google_project_access_approval_settings" {
    remove "project" { unsafe = "project_id names the project. Plans an in-place update." }
  }

  resource "google_container_registry" "google_data_catalog_entry*" "google_data_catalog_tag*" "google_iap_brand" "google_iap_client" "google_ml_engine_model" "google_network_services_service_binding" "google_notebooks_*" "google_pubsub_lite_*" "google_scc_v2_organization_scc_big_query_exports" {
    report { message = "This type is deprecated. `terraform validate` on the new version says what replaces it." }
  }

  data "google_container_registry_image" "google_container_registry_repository" "google_data_catalog_entry_group_iam_policy" "google_data_catalog_tag_template_iam_policy" "google_kms_secret_ciphertext" "google_notebooks_*" {
    report { message = "This type is deprecated. `terraform validate` on the new version says what replaces it." }
  }
}
