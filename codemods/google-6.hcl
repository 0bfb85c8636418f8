# Follows the 6.0 upgrade guide, and the provider's source at 5.42.0 and 6.49.2.
# Plain removals, new types of values and newly required arguments are reported from the schemas.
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
      impact         = "info"
      message        = "New resources now get the label goog-terraform-provisioned. Set add_terraform_attribution_label to accept or refuse it."
    }
  }

  # New guards against deletion. One that the plan would turn on is a choice, so keeping it off is unsafe.

  resource "google_active_directory_domain" "google_cloud_run_v2_job" "google_cloud_run_v2_service" "google_folder" {
    report {
      when           = nullable(self.deletion_protection)
      before_upgrade = true
      impact         = "info"
      message        = "deletion_protection now defaults to true, which blocks destroy and replacement. Set true to accept that, or false."
    }
  }

  resource "google_redis_cluster" {
    set "deletion_protection_enabled" {
      before_upgrade = true
      value          = false
      fallback       = true
      unsafe         = "Leaves the cluster open to deletion, as 5.x did. Write true to take the new guard."
    }
  }

  resource "google_project" {
    remove "skip_delete" { when = old == false }
    rename "skip_delete" {
      to     = "deletion_policy"
      value  = old ? "ABANDON" : "DELETE"
      unsafe = "Plans an in-place update."
    }
    set "deletion_policy" {
      before_upgrade = true
      value          = "DELETE"
      fallback       = true
      when           = !has(self.skip_delete)
      unsafe         = "Leaves the project open to deletion, as 5.x did. Write \"PREVENT\" to take the new guard."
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
      unsafe     = "Plans an in-place update, which only stores the new argument."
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
      impact  = "info"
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
    # The block alone used to turn IAP on, and leaving it out turned IAP off.
    set "iap.enabled" {
      when    = self.iap != null
      unknown = "skip"
      value   = true
    }
    set "iap.enabled" {
      value  = true
      unsafe = "Making no iap block no longer turns IAP off. To switch it, always make the block, and put the condition in enabled."
    }
    set "outlier_detection.consecutive_errors" "outlier_detection.consecutive_gateway_failure" "outlier_detection.success_rate_minimum_hosts" {
      before_upgrade = true
      value          = 5
      fallback       = true
    }
    set "outlier_detection.enforcing_consecutive_errors" "outlier_detection.enforcing_success_rate" "outlier_detection.success_rate_request_volume" {
      before_upgrade = true
      value          = 100
      fallback       = true
    }
    set "outlier_detection.max_ejection_percent" {
      before_upgrade = true
      value          = 10
      fallback       = true
    }
    set "outlier_detection.success_rate_stdev_factor" {
      before_upgrade = true
      value          = 1900
      fallback       = true
    }
  }

  resource "google_compute_region_backend_service" {
    set "connection_draining_timeout_sec" {
      before_upgrade = true
      value          = 0
      fallback       = true
    }
    set "backend.balancing_mode" {
      before_upgrade = true
      value          = "CONNECTION"
      fallback       = true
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
      when     = !has(item.relay_mode)
      value    = false
      fallback = true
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

  resource "google_network_security_tls_inspection_policy" {
    report {
      when           = !has(self.min_tls_version) || !has(self.tls_feature_profile)
      before_upgrade = true
      impact         = "info"
      message        = "min_tls_version and tls_feature_profile now default to their UNSPECIFIED values. The plan may show an update that changes nothing."
    }
  }

  resource "google_sql_database_instance" {
    # The block may not be left with only nulls and empty `dynamic` blocks, so it gets a default in writing.
    set "settings.ip_configuration.ipv4_enabled" {
      when     = item.require_ssl == false && nullable(item.ssl_mode) && nullable(item.private_network)
      unknown  = "skip"
      value    = true
      fallback = true
    }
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

  # 5.x sent age = 0 unless no_age was true. 6.x sends it only with send_age_if_zero. Every object has that age, so it
  # matters only where it is the whole condition.
  resource "google_storage_bucket" {
    remove "lifecycle_rule.condition.age" {
      when       = item.no_age == true
      unknown    = "skip"
      references = "keep"
    }
    remove "lifecycle_rule.condition.no_age" {
      when    = !has(item.age) || old == false
      unknown = "skip"
    }
    report "lifecycle_rule.condition.no_age" {
      message = "Delete this, and make age null wherever this was true."
    }
    set "lifecycle_rule.condition.send_age_if_zero" {
      when           = tonumber(item.age) == 0 && !has(item.no_age)
      unknown        = "skip"
      before_upgrade = true
      value          = true
      fallback       = true
      unsafe         = "Keeps age = 0, which 6.x would drop. It matches objects of any age. Plans an in-place update."
    }
    set "lifecycle_rule.condition.send_age_if_zero" {
      when           = has(item.age) && !has(item.no_age) && !literal(item.age)
      before_upgrade = true
      value          = true
      fallback       = true
      unsafe         = "Keeps sending an age of 0, which 6.x would drop. If it is never 0, write false. Plans an in-place update."
    }
  }

  # Each pair now conflicts, and the instance count always won.
  resource "google_vpc_access_connector" {
    remove "min_throughput" {
      when       = self.min_instances != null
      unknown    = "skip"
      references = "keep"
    }
    report "min_throughput" {
      when           = has(self.min_instances) && !nullable(old)
      only           = "written"
      before_upgrade = true
      impact         = "blocking"
      message        = "This now conflicts with min_instances. Delete it, or make it null wherever that is set."
    }
    report "min_throughput" {
      when           = has(self.min_instances) && nullable(old)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "This now conflicts with min_instances, so one of the two must be null."
    }
    remove "max_throughput" {
      when       = self.max_instances != null
      unknown    = "skip"
      references = "keep"
    }
    report "max_throughput" {
      when           = has(self.max_instances) && !nullable(old)
      only           = "written"
      before_upgrade = true
      impact         = "blocking"
      message        = "This now conflicts with max_instances. Delete it, or make it null wherever that is set."
    }
    report "max_throughput" {
      when           = has(self.max_instances) && nullable(old)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "This now conflicts with max_instances, so one of the two must be null."
    }
  }

  resource "google_workstations_workstation_config" {
    # source: google/services/workstations/resource_workstations_workstation_config.go; only google-beta 5 and 6 have it.
    set "host.gce_instance.disable_ssh" {
      before_upgrade = true
      value          = false
      fallback       = true
    }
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

  resource "google_beyondcorp_application" "google_notebooks_location" "google_tpu_node" {
    report {
      impact  = "deprecated"
      message = "This type is deprecated. `terraform validate` on the new version says what replaces it."
    }
  }

  data "google_tpu_tensorflow_versions" {
    report {
      impact  = "deprecated"
      message = "This type is deprecated. `terraform validate` on the new version says what replaces it."
    }
  }

  include "./parts/google-deprecated.hcl" {}
}
