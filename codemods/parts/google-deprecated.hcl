codemod "google-deprecated" {
  description = "What both version 6 and version 7 of the Google provider deprecate"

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

  resource "google_container_registry" "google_data_catalog_entry" "google_data_catalog_entry_group" "google_data_catalog_tag" "google_data_catalog_tag_template" {
    report {
      impact  = "deprecated"
      message = "This type is deprecated. `terraform validate` on the new version says what replaces it."
    }
  }

  resource "google_iap_brand" "google_iap_client" "google_ml_engine_model" "google_notebooks_instance" "google_notebooks_runtime" "google_scc_v2_organization_scc_big_query_exports" {
    report {
      impact  = "deprecated"
      message = "This type is deprecated. `terraform validate` on the new version says what replaces it."
    }
  }

  data "google_container_registry_image" "google_container_registry_repository" "google_kms_secret_ciphertext" {
    report {
      impact  = "deprecated"
      message = "This type is deprecated. `terraform validate` on the new version says what replaces it."
    }
  }

  data "google_service_account_key" {
    # source: google/services/resourcemanager/data_source_google_service_account_key.go never reads it.
    remove "project" { when = true }
  }
}
