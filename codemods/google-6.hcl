# Follows the 6.0 upgrade guide, and the provider's source at 5.42.0 and 6.49.2.
# Plain removals are reported from the schemas.
codemod "google-6" {
  description = "Upgrade to version 6 of the Google provider"
  requires    = { google = ">= 6.49" }

  upgrade "google" {
    from = 5
    to   = 6
  }

  provider "google" {
    report {
      when           = !has(self.add_terraform_attribution_label)
      before_upgrade = true
      message        = "New resources now get the label goog-terraform-provisioned. Set add_terraform_attribution_label to accept or refuse it."
    }
  }

  # New guards against deletion. These are reported, never switched off.

  resource "google_active_directory_domain" "google_cloud_run_v2_job" "google_cloud_run_v2_service" "google_folder" {
    report {
      when           = !has(self.deletion_protection)
      before_upgrade = true
      message        = "deletion_protection now defaults to true, which blocks destroy and replacement. Set true to accept that, or false."
    }
  }

  resource "google_redis_cluster" {
    report {
      when           = !has(self.deletion_protection_enabled)
      before_upgrade = true
      message        = "deletion_protection_enabled now defaults to true, which blocks destroy and replacement. Set true to accept that, or false."
    }
  }

  resource "google_project" {
    remove "skip_delete" { when = old == false }
    rename "skip_delete" {
      to     = "deletion_policy"
      value  = old ? "ABANDON" : "DELETE"
      unsafe = "Plans an in-place update."
    }
    report {
      when           = !has(self.deletion_policy) && !has(self.skip_delete)
      before_upgrade = true
      message        = "deletion_policy now defaults to \"PREVENT\", which blocks destroy and replacement. Set it to accept that, or \"DELETE\"."
    }
  }

  # These lists of objects must now be written as blocks.

  resource "google_compute_instance" {
    rename "guest_accelerator" {
      to         = "guest_accelerator"
      for_each   = old
      references = "keep"
      unsafe     = "An empty list no longer clears what exists."
      content {
        count = each.value.count
        type  = each.value.type
      }
    }
  }

  resource "google_container_cluster" "google_container_node_pool" {
    rename "node_config.guest_accelerator" {
      to         = "node_config.guest_accelerator"
      for_each   = old
      references = "keep"
      unsafe     = "An empty list no longer clears what exists."
      content {
        count                          = each.value.count
        type                           = each.value.type
        gpu_partition_size             = each.value.gpu_partition_size
        gpu_driver_installation_config = each.value.gpu_driver_installation_config
        gpu_sharing_config             = each.value.gpu_sharing_config
      }
    }
    rename "node_config.guest_accelerator.gpu_driver_installation_config" {
      to         = "node_config.guest_accelerator.gpu_driver_installation_config"
      for_each   = literal(old) ? old : coalesce(old, [])
      references = "keep"
      content {
        gpu_driver_version = each.value.gpu_driver_version
      }
    }
    rename "node_config.guest_accelerator.gpu_sharing_config" {
      to         = "node_config.guest_accelerator.gpu_sharing_config"
      for_each   = literal(old) ? old : coalesce(old, [])
      references = "keep"
      content {
        gpu_sharing_strategy       = each.value.gpu_sharing_strategy
        max_shared_clients_per_gpu = each.value.max_shared_clients_per_gpu
      }
    }
  }

  resource "google_container_cluster" {
    rename "node_pool.node_config.guest_accelerator" {
      to         = "node_pool.node_config.guest_accelerator"
      for_each   = old
      references = "keep"
      unsafe     = "An empty list no longer clears what exists."
      content {
        count                          = each.value.count
        type                           = each.value.type
        gpu_partition_size             = each.value.gpu_partition_size
        gpu_driver_installation_config = each.value.gpu_driver_installation_config
        gpu_sharing_config             = each.value.gpu_sharing_config
      }
    }
    rename "node_pool.node_config.guest_accelerator.gpu_driver_installation_config" {
      to         = "node_pool.node_config.guest_accelerator.gpu_driver_installation_config"
      for_each   = literal(old) ? old : coalesce(old, [])
      references = "keep"
      content {
        gpu_driver_version = each.value.gpu_driver_version
      }
    }
    rename "node_pool.node_config.guest_accelerator.gpu_sharing_config" {
      to         = "node_pool.node_config.guest_accelerator.gpu_sharing_config"
      for_each   = literal(old) ? old : coalesce(old, [])
      references = "keep"
      content {
        gpu_sharing_strategy       = each.value.gpu_sharing_strategy
        max_shared_clients_per_gpu = each.value.max_shared_clients_per_gpu
      }
    }
  }

  resource "google_compute_instance_from_template" "google_compute_instance_from_machine_image" {
    report "network_interface.access_config" {
      when    = length(old) == 0
      unknown = "skip"
      only    = "written"
      message = "[] is no longer valid. Without it, a new instance inherits this from its source, so change the source."
    }
    report "service_account" {
      when    = length(old) == 0
      unknown = "skip"
      only    = "written"
      message = "[] is no longer valid. Without it, a new instance inherits this from its source, so change the source."
    }
    rename "network_interface.access_config" {
      when       = !literal(old) || length(old) > 0
      to         = "network_interface.access_config"
      for_each   = old
      references = "keep"
      unsafe     = "If the list is empty, a new instance inherits this from its source."
      content {
        nat_ip                 = each.value.nat_ip
        network_tier           = each.value.network_tier
        public_ptr_domain_name = each.value.public_ptr_domain_name
      }
    }
    rename "service_account" {
      when       = !literal(old) || length(old) > 0
      to         = "service_account"
      for_each   = old
      references = "keep"
      unsafe     = "If the list is empty, a new instance inherits this from its source."
      content {
        scopes = each.value.scopes
        email  = each.value.email
      }
    }
    rename "attached_disk" {
      to         = "attached_disk"
      for_each   = old
      references = "keep"
      unsafe     = "If the list is empty, a new instance inherits this from its source."
      content {
        source                  = each.value.source
        device_name             = each.value.device_name
        disk_encryption_key_raw = each.value.disk_encryption_key_raw
        kms_key_self_link       = each.value.kms_key_self_link
        mode                    = each.value.mode
      }
    }
    rename "guest_accelerator" {
      to         = "guest_accelerator"
      for_each   = old
      references = "keep"
      unsafe     = "If the list is empty, a new instance inherits this from its source."
      content {
        count = each.value.count
        type  = each.value.type
      }
    }
    rename "network_interface.alias_ip_range" {
      to         = "network_interface.alias_ip_range"
      for_each   = old
      references = "keep"
      unsafe     = "If the list is empty, a new instance inherits this from its source."
      content {
        ip_cidr_range         = each.value.ip_cidr_range
        subnetwork_range_name = each.value.subnetwork_range_name
      }
    }
    rename "scratch_disk" {
      to         = "scratch_disk"
      for_each   = old
      references = "keep"
      unsafe     = "If the list is empty, a new instance inherits this from its source."
      content {
        interface   = each.value.interface
        device_name = each.value.device_name
        size        = each.value.size
      }
    }
  }

  resource "google_composer_environment" {
    rename "config.node_config.ip_allocation_policy" {
      to         = "config.node_config.ip_allocation_policy"
      for_each   = old
      references = "keep"
      content {
        cluster_ipv4_cidr_block       = each.value.cluster_ipv4_cidr_block
        cluster_secondary_range_name  = each.value.cluster_secondary_range_name
        services_ipv4_cidr_block      = each.value.services_ipv4_cidr_block
        services_secondary_range_name = each.value.services_secondary_range_name
        use_ip_aliases                = each.value.use_ip_aliases
      }
    }
  }

  resource "google_compute_subnetwork" {
    rename "secondary_ip_range" {
      when       = length(old) == 0
      unknown    = "skip"
      to         = "send_secondary_ip_range_if_empty"
      references = "keep"
      value      = true
    }
    rename "secondary_ip_range" {
      when       = length(old) > 0
      unknown    = "skip"
      to         = "secondary_ip_range"
      for_each   = old
      references = "keep"
      content {
        range_name    = each.value.range_name
        ip_cidr_range = each.value.ip_cidr_range
      }
    }
    rename "secondary_ip_range" {
      to         = "secondary_ip_range"
      for_each   = old
      references = "keep"
      unsafe     = "An empty list clears the ranges only with send_secondary_ip_range_if_empty = true."
      content {
        range_name    = each.value.range_name
        ip_cidr_range = each.value.ip_cidr_range
      }
    }
  }

  # Other changes in 6.0

  resource "google_alloydb_cluster" {
    rename "network" { to = "network_config.network" }
  }

  resource "google_bigquery_reservation" {
    # The API no longer supports it.
    remove "multi_region_auxiliary" { when = true }
  }

  resource "google_bigquery_table" {
    remove "allow_resource_tags_on_deletion" { when = old == true }
    remove "allow_resource_tags_on_deletion" { unsafe = "Resource tags no longer stop a table from being deleted." }
    report "view" {
      when    = has(self.schema) && strcontains(self.schema, "REQUIRED")
      unknown = "skip"
      only    = "written"
      message = "A view can no longer be created with REQUIRED fields in its schema."
    }
  }

  resource "google_cloud_tasks_queue" "google_compute_node_group" "google_compute_node_template" {
    report {
      when    = !has(self.name)
      message = "name is now required. Set the current name; another replaces the resource."
    }
  }

  resource "google_compute_backend_service" "google_compute_region_backend_service" {
    # The block alone used to turn IAP on.
    set "iap.enabled" { value = true }
    set "outlier_detection.consecutive_errors" {
      before_upgrade = true
      value          = 5
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
    set "outlier_detection.consecutive_gateway_failure" {
      before_upgrade = true
      value          = 5
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
    set "outlier_detection.enforcing_consecutive_errors" {
      before_upgrade = true
      value          = 100
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
    set "outlier_detection.enforcing_success_rate" {
      before_upgrade = true
      value          = 100
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
    set "outlier_detection.max_ejection_percent" {
      before_upgrade = true
      value          = 10
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
    set "outlier_detection.success_rate_minimum_hosts" {
      before_upgrade = true
      value          = 5
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
    set "outlier_detection.success_rate_request_volume" {
      before_upgrade = true
      value          = 100
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
    set "outlier_detection.success_rate_stdev_factor" {
      before_upgrade = true
      value          = 1900
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
  }

  resource "google_compute_region_backend_service" {
    set "connection_draining_timeout_sec" {
      before_upgrade = true
      value          = 0
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
    set "backend.balancing_mode" {
      before_upgrade = true
      value          = "CONNECTION"
      unsafe         = "Keeps the 5.x default. Wrong for a resource created under 6.x."
    }
  }

  resource "google_compute_managed_ssl_certificate" {
    # Now read-only.
    remove "certificate_id" {
      when       = true
      references = "keep"
    }
  }

  resource "google_container_cluster" {
    rename "monitoring_config.advanced_datapath_observability_config.relay_mode" {
      when    = old == "DISABLED"
      unknown = "skip"
      to      = "monitoring_config.advanced_datapath_observability_config.enable_relay"
      value   = false
    }
    rename "monitoring_config.advanced_datapath_observability_config.relay_mode" {
      to     = "monitoring_config.advanced_datapath_observability_config.enable_relay"
      value  = old != "DISABLED"
      unsafe = "GKE no longer manages a load balancer for the relay. Deploy your own."
    }
    # Now required; this was the default.
    set "monitoring_config.advanced_datapath_observability_config.enable_relay" {
      when  = !has(item.relay_mode)
      value = false
    }
    report "cluster_autoscaling.resource_limits" {
      when    = !has(old.maximum)
      only    = "written"
      message = "maximum is now required."
    }
    report "resource_labels" {
      only           = "read"
      before_upgrade = true
      message        = "This now holds only the labels set here. Read effective_labels for all of them."
    }
  }

  resource "google_edgenetwork_network" "google_edgenetwork_subnet" {
    report "labels" {
      only           = "read"
      before_upgrade = true
      message        = "This now holds only the labels set here. Read effective_labels for all of them."
    }
  }

  resource "google_integrations_client" {
    remove "create_sample_workflows" { when = old == false }
    report "create_sample_workflows" {
      message = "Delete this. Its successor, create_sample_integrations, would replace an existing client."
    }
    # Google manages the key unless cloud_kms_config is set.
    remove "provision_gmek" { when = old == false || !has(self.cloud_kms_config) }
  }

  resource "google_looker_instance" {
    report {
      when    = !has(self.oauth_config)
      message = "An oauth_config block is now required."
    }
  }

  resource "google_network_connectivity_spoke" {
    report "linked_router_appliance_instances.instances" {
      when    = !has(old.ip_address) || !has(old.virtual_machine)
      only    = "written"
      message = "ip_address and virtual_machine are now required."
    }
  }

  resource "google_sql_database_instance" {
    # Left out, ssl_mode keeps what the instance has.
    remove "settings.ip_configuration.require_ssl" {
      when    = item.ssl_mode != null || old == false
      unknown = "skip"
    }
    # Except on SQL Server, require_ssl also demanded a client certificate.
    rename "settings.ip_configuration.require_ssl" {
      to     = "settings.ip_configuration.ssl_mode"
      value  = old ? (startswith(self.database_version, "SQLSERVER") ? "ENCRYPTED_ONLY" : "TRUSTED_CLIENT_CERTIFICATE_REQUIRED") : "ALLOW_UNENCRYPTED_AND_ENCRYPTED"
      unsafe = "May update the instance in place. Check ssl_mode in the plan."
    }
  }

  data "google_sql_database_instance" {
    report "settings.ip_configuration.require_ssl" { message = "Read ssl_mode." }
  }

  data "google_sql_database_instances" {
    report "instances.settings.ip_configuration.require_ssl" { message = "Read ssl_mode." }
  }

  resource "google_storage_bucket" {
    rename "lifecycle_rule.condition.no_age" {
      when  = !has(item.age) || old == false
      to    = "lifecycle_rule.condition.send_age_if_zero"
      value = !old
    }
    report "lifecycle_rule.condition.no_age" {
      message = "no_age = true overrode age. Delete both to keep the rule as it is."
    }
    set "lifecycle_rule.condition.send_age_if_zero" {
      when           = item.age == 0 && !has(item.no_age)
      unknown        = "skip"
      before_upgrade = true
      value          = true
      unsafe         = "Keeps age = 0, which 6.x would drop. It matches objects of any age."
    }
  }

  resource "google_vpc_access_connector" {
    # The pairs now conflict, and the instance count always won.
    remove "min_throughput" {
      when       = self.min_instances != null
      unknown    = "skip"
      references = "keep"
    }
    report "min_throughput" {
      when           = has(self.min_instances)
      only           = "written"
      before_upgrade = true
      message        = "This now conflicts with min_instances. Make sure that one of the two is null."
    }
    remove "max_throughput" {
      when       = self.max_instances != null
      unknown    = "skip"
      references = "keep"
    }
    report "max_throughput" {
      when           = has(self.max_instances)
      only           = "written"
      before_upgrade = true
      message        = "This now conflicts with max_instances. Make sure that one of the two is null."
    }
  }

  resource "google_workstations_workstation_config" {
    set "host.gce_instance.disable_ssh" {
      before_upgrade = true
      value          = false
      unsafe         = "Keeps SSH on, as 5.x did. Wrong for a resource created under 6.x."
    }
  }

  data "google_service_account_key" {
    # It had no effect.
    remove "project" { when = true }
  }

  resource "google_datastore_index" {
    report {
      message = "This type is gone. Import it as google_firestore_index, and take the old one out of state without destroying it."
    }
  }

  resource "google_identity_platform_project_default_config" {
    report {
      message = "This type is gone. Move its settings to google_identity_platform_config, and take it out of state without destroying it."
    }
  }

  # Deprecated in both 6.x and 7.x. google-7 has the same steps.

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

  resource "google_beyondcorp_application" "google_container_registry" "google_data_catalog_entry" "google_data_catalog_entry_group" "google_data_catalog_tag" "google_data_catalog_tag_template" "google_iap_brand" "google_iap_client" "google_ml_engine_model" "google_notebooks_instance" "google_notebooks_location" {
    report { message = "This type is deprecated. `terraform validate` on the new version says what replaces it." }
  }

  resource "google_notebooks_runtime" "google_scc_v2_organization_scc_big_query_exports" "google_tpu_node" {
    report { message = "This type is deprecated. `terraform validate` on the new version says what replaces it." }
  }

  data "google_container_registry_image" "google_container_registry_repository" "google_kms_secret_ciphertext" "google_tpu_tensorflow_versions" {
    report { message = "This type is deprecated. `terraform validate` on the new version says what replaces it." }
  }
}
