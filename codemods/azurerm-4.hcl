# Follows the 4.0 upgrade guide, and the provider's source at 3.117.0 and 4.74.0 where the two differ.
# The floor is not 4.0 because many new names arrived during 4.x, as late as 4.72.
# Some steps name arguments added between 3.62 and 3.117, which neither bundled schema has.
# Plain removals are reported from the schemas. A new default that only spells out Azure's own has no step.
# An edit that could replace a resource is a report. Renames are not such edits: a refresh fills in the new name.
codemod "azurerm-4" {
  description = "Upgrade to version 4 of the AzureRM provider"
  requires    = { azurerm = ">= 4.74" }

  upgrade "azurerm" {
    from = 3
    to   = 4
  }

  provider "azurerm" {
    remove "skip_provider_registration" { when = old == false }
    rename "skip_provider_registration" {
      to    = "resource_provider_registrations"
      value = old ? "none" : "legacy"
    }
    remove "features.virtual_machine.graceful_shutdown" { unsafe = "Drops a deprecated setting." }
  }

  # API Management

  resource "azurerm_api_management" {
    rename "protocols.enable_http2" { to = "protocols.http2_enabled" }
    rename "security.enable_backend_ssl30" { to = "security.backend_ssl30_enabled" }
    rename "security.enable_backend_tls10" { to = "security.backend_tls10_enabled" }
    rename "security.enable_backend_tls11" { to = "security.backend_tls11_enabled" }
    rename "security.enable_frontend_ssl30" { to = "security.frontend_ssl30_enabled" }
    rename "security.enable_frontend_tls10" { to = "security.frontend_tls10_enabled" }
    rename "security.enable_frontend_tls11" { to = "security.frontend_tls11_enabled" }
    rename "hostname_configuration.developer_portal.key_vault_id" {
      to = "hostname_configuration.developer_portal.key_vault_certificate_id"
    }
    rename "hostname_configuration.management.key_vault_id" {
      to = "hostname_configuration.management.key_vault_certificate_id"
    }
    rename "hostname_configuration.portal.key_vault_id" {
      to = "hostname_configuration.portal.key_vault_certificate_id"
    }
    rename "hostname_configuration.proxy.key_vault_id" { to = "hostname_configuration.proxy.key_vault_certificate_id" }
    rename "hostname_configuration.scm.key_vault_id" { to = "hostname_configuration.scm.key_vault_certificate_id" }
    extract "policy" {
      to     = "azurerm_api_management_policy"
      link   = { api_management_id = source.id }
      import = source.id
      upsert = true

      rename "policy.xml_content" { to = "xml_content" }
      rename "policy.xml_link" { to = "xml_link" }
    }
  }

  resource "azurerm_api_management_api" {
    remove "soap_pass_through" { when = old == false }
    rename "soap_pass_through" {
      when  = old == true
      to    = "api_type"
      value = "soap"
    }
    report "soap_pass_through" { message = "Set api_type to \"soap\" where this was true." }
  }

  resource "azurerm_api_management_api_tag" {
    report {
      before_upgrade = true
      message        = "The ID now includes the API revision, so the upgrade recreates this tag assignment."
    }
  }

  resource "azurerm_api_management_custom_domain" {
    rename "developer_portal.key_vault_id" { to = "developer_portal.key_vault_certificate_id" }
    rename "gateway.key_vault_id" { to = "gateway.key_vault_certificate_id" }
    rename "management.key_vault_id" { to = "management.key_vault_certificate_id" }
    rename "portal.key_vault_id" { to = "portal.key_vault_certificate_id" }
    rename "scm.key_vault_id" { to = "scm.key_vault_certificate_id" }
  }

  resource "azurerm_api_management_diagnostic" {
    set "operation_name_format" {
      when           = self.identifier == "applicationinsights"
      before_upgrade = true
      value          = "Name"
      unsafe         = "Keeps the 3.x default. Wrong for a resource created under 4.x."
    }
  }

  # App Service

  resource "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    remove "site_config.auto_heal_enabled" { when = old == (item.auto_heal_setting != null) }
    report "site_config.auto_heal_enabled" {
      message = "Auto-heal is now on whenever auto_heal_setting is present. Make that block conditional and delete this."
    }
    # Terraform converts the string to a number.
    rename "site_config.auto_heal_setting.trigger.status_code.win32_status" {
      to = "site_config.auto_heal_setting.trigger.status_code.win32_status_code"
    }
    rename "site_config.auto_heal_setting.trigger.slow_request" {
      when   = has(old.path)
      to     = "site_config.auto_heal_setting.trigger.slow_request_with_path"
      unsafe = "Plans an in-place update."
    }
  }

  resource "azurerm_linux_web_app" "azurerm_linux_web_app_slot" {
    report "site_config.application_stack.docker_image" {
      message = "Put image:tag in docker_image_name, the registry in docker_registry_url, and DOCKER_REGISTRY_* app settings in docker_registry_*."
    }
  }

  resource "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    report "site_config.application_stack.docker_container_name" {
      message = "Put image:tag in docker_image_name, the registry in docker_registry_url, and DOCKER_REGISTRY_* app settings in docker_registry_*."
    }
    report "site_config.application_stack.python_version" {
      message = "Set python = true; the version can no longer be chosen."
    }
    report "site_config.application_stack.java_container" {
      message = "Use tomcat_version or java_embedded_server_enabled, and delete java_container_version too."
    }
  }

  resource "azurerm_linux_web_app" "azurerm_windows_web_app" "azurerm_linux_function_app" "azurerm_windows_function_app" {
    report "site_config.health_check_path" {
      when    = !has(item.health_check_eviction_time_in_min)
      only    = "written"
      message = "Also set health_check_eviction_time_in_min (2 to 10): the two now go together."
    }
    report "site_config.health_check_eviction_time_in_min" {
      when    = !has(item.health_check_path)
      only    = "written"
      message = "Also set health_check_path, or delete this: the two now go together."
    }
  }

  resource "azurerm_service_plan" {
    report "app_service_environment_id" {
      only           = "written"
      before_upgrade = true
      message        = "Function apps and slots on this plan need vnet_image_pull_enabled = true."
    }
  }

  data "azurerm_linux_web_app" "azurerm_windows_web_app" {
    redirect "site_config.auto_heal_setting.trigger.status_code.win32_status" {
      to     = "site_config.auto_heal_setting.trigger.status_code.win32_status_code"
      unsafe = "The value becomes a number, not a string."
    }
  }

  resource "azurerm_function_app" {
    report "site_config.elastic_instance_minimum" {
      when    = old == 0
      unknown = "skip"
      only    = "written"
      message = "Zero is no longer accepted. Raise it or delete the argument."
    }
  }

  resource "azurerm_logic_app_standard" {
    set "version" {
      before_upgrade = true
      value          = "~3"
      unsafe         = "Keeps the 3.x default, an old Functions runtime. Wrong for a resource created under 4.x."
    }
    rename "site_config.public_network_access_enabled" {
      to     = "public_network_access"
      value  = old ? "Enabled" : "Disabled"
      unsafe = "Plans an in-place update."
    }
    rename "site_config.ip_restriction" {
      to         = "site_config.ip_restriction"
      for_each   = old
      references = "keep"
      content {
        action                    = each.value.action
        headers                   = each.value.headers
        ip_address                = each.value.ip_address
        name                      = each.value.name
        priority                  = each.value.priority
        service_tag               = each.value.service_tag
        virtual_network_subnet_id = each.value.virtual_network_subnet_id
      }
    }
    rename "site_config.scm_ip_restriction" {
      to         = "site_config.scm_ip_restriction"
      for_each   = old
      references = "keep"
      content {
        action                    = each.value.action
        headers                   = each.value.headers
        ip_address                = each.value.ip_address
        name                      = each.value.name
        priority                  = each.value.priority
        service_tag               = each.value.service_tag
        virtual_network_subnet_id = each.value.virtual_network_subnet_id
      }
    }
  }

  # Compute

  resource "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" {
    # Azure made it read-only.
    remove "vm_agent_platform_updates_enabled" {
      when       = true
      references = "keep"
    }
  }

  resource "azurerm_windows_virtual_machine" {
    rename "enable_automatic_updates" { to = "automatic_updates_enabled" }
  }

  resource "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
    rename "gallery_applications" { to = "gallery_application" }
    rename "gallery_application.package_reference_id" { to = "gallery_application.version_id" }
    rename "gallery_application.configuration_reference_blob_uri" { to = "gallery_application.configuration_blob_uri" }
    rename "terminate_notification" { to = "termination_notification" }
    rename "scale_in_policy" { to = "scale_in.rule" }
  }

  resource "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" "azurerm_orchestrated_virtual_machine_scale_set" {
    report {
      when           = nullable(self.extension_operations_enabled) && !ignored(self.extension_operations_enabled)
      before_upgrade = true
      message        = "extension_operations_enabled now defaults to true. If Azure has another value, set it, or the plan replaces the resource."
    }
  }

  resource "azurerm_managed_disk" "azurerm_snapshot" {
    remove "encryption_settings.enabled" { when = old == true }
    report "encryption_settings.enabled" {
      message = "The block alone now turns encryption on. Dropping the block can replace the resource, so read the plan."
    }
  }

  resource "azurerm_image" {
    report "os_disk" {
      when    = !has(old.storage_type)
      only    = "written"
      message = "Set storage_type to what the disk has now. Any other value replaces the image."
    }
    report "data_disk" {
      when    = !has(old.storage_type)
      only    = "written"
      message = "Set storage_type to what the disk has now. Any other value replaces the image."
    }
  }

  # Containers

  resource "azurerm_kubernetes_cluster" {
    rename "api_server_authorized_ip_ranges" { to = "api_server_access_profile.authorized_ip_ranges" }
    rename "api_server_access_profile.vnet_integration_enabled" {
      to = "api_server_access_profile.virtual_network_integration_enabled"
    }
    rename "automatic_channel_upgrade" { to = "automatic_upgrade_channel" }
    rename "node_os_channel_upgrade" { to = "node_os_upgrade_channel" }
    report {
      when           = nullable(self.node_os_upgrade_channel) && nullable(self.node_os_channel_upgrade)
      before_upgrade = true
      message        = "node_os_upgrade_channel now defaults to \"NodeImage\", which reimages nodes. Set the channel that the cluster has now."
    }
    set "image_cleaner_interval_hours" {
      when           = self.image_cleaner_enabled == true
      before_upgrade = true
      value          = 48
      unsafe         = "Keeps the 3.x default. Wrong for a resource created under 4.x."
    }
    remove "enable_pod_security_policy" { when = old == false }
    report "enable_pod_security_policy" {
      message = "Pod security policies are gone from Kubernetes. Delete this."
    }
    remove "public_network_access_enabled" { when = old == true }
    report "public_network_access_enabled" {
      message = "Delete this. Limit access with private_cluster_enabled or api_server_access_profile."
    }
    remove "azure_active_directory_role_based_access_control.managed" { when = old == true }
    report "azure_active_directory_role_based_access_control.managed" {
      message = "Only managed Entra ID integration is left. Migrate the cluster to it, then delete this and the app IDs and secret."
    }
    rename "default_node_pool.enable_auto_scaling" { to = "default_node_pool.auto_scaling_enabled" }
    rename "default_node_pool.enable_host_encryption" { to = "default_node_pool.host_encryption_enabled" }
    rename "default_node_pool.enable_node_public_ip" { to = "default_node_pool.node_public_ip_enabled" }
    rename "default_node_pool.kubelet_config.container_log_max_line" {
      to = "default_node_pool.kubelet_config.container_log_max_files"
    }
    rename "default_node_pool.linux_os_config.transparent_huge_page_enabled" {
      to = "default_node_pool.linux_os_config.transparent_huge_page"
    }
    remove "default_node_pool.custom_ca_trust_enabled" { when = old == false }
    report "default_node_pool.custom_ca_trust_enabled" {
      message = "This preview switch is gone. Delete it, and check which certificates the nodes trust."
    }
    remove "default_node_pool.node_taints" { when = length(old) == 0 }
    report "default_node_pool.node_taints" {
      message = "Use only_critical_addons_enabled, or put tainted nodes in their own pool."
    }
    report "default_node_pool.type" {
      when    = old == "AvailabilitySet"
      unknown = "skip"
      only    = "written"
      message = "Availability sets are no longer supported. Move the cluster to scale sets first."
    }
    # AKS ignores it.
    remove "network_profile.docker_bridge_cidr" { when = true }
    rename "network_profile.ebpf_data_plane" { to = "network_profile.network_data_plane" }
    remove "storage_profile.disk_driver_version" { when = old == "v1" }
    report "storage_profile.disk_driver_version" {
      message = "The driver version can no longer be chosen. Delete this."
    }
    # An empty string meant no zone.
    rename "web_app_routing.dns_zone_id" {
      to    = "web_app_routing.dns_zone_ids"
      value = compact([old])
    }
    report "service_mesh_profile" {
      when    = !has(old.revisions)
      only    = "written"
      message = "Set revisions to the Istio revisions that the cluster runs now."
    }
    report "windows_profile" {
      when    = !has(old.admin_password)
      only    = "written"
      message = "admin_password is now required. Set the current one."
    }
  }

  resource "azurerm_kubernetes_cluster_node_pool" {
    rename "enable_auto_scaling" { to = "auto_scaling_enabled" }
    rename "enable_host_encryption" { to = "host_encryption_enabled" }
    rename "enable_node_public_ip" { to = "node_public_ip_enabled" }
    rename "kubelet_config.container_log_max_line" { to = "kubelet_config.container_log_max_files" }
    rename "linux_os_config.transparent_huge_page_enabled" { to = "linux_os_config.transparent_huge_page" }
    remove "custom_ca_trust_enabled" { when = old == false }
    report "custom_ca_trust_enabled" {
      message = "This preview switch is gone. Delete it, and check which certificates the nodes trust."
    }
  }

  data "azurerm_kubernetes_cluster" {
    redirect "agent_pool_profile.enable_auto_scaling" { to = "agent_pool_profile.auto_scaling_enabled" }
    redirect "agent_pool_profile.enable_node_public_ip" { to = "agent_pool_profile.node_public_ip_enabled" }
  }

  data "azurerm_kubernetes_cluster_node_pool" {
    redirect "enable_auto_scaling" { to = "auto_scaling_enabled" }
    redirect "enable_node_public_ip" { to = "node_public_ip_enabled" }
  }

  resource "azurerm_kubernetes_fleet_manager" {
    # No longer sent to Azure.
    remove "hub_profile" { when = true }
  }

  resource "azurerm_container_app" {
    report "ingress.custom_domain" {
      only    = "written"
      message = "This is now read-only. Import each domain as an azurerm_container_app_custom_domain."
    }
  }

  resource "azurerm_container_app_job" {
    rename "secrets" { to = "secret" }
    rename "registries" { to = "registry" }
  }

  resource "azurerm_container_group" {
    report "network_profile_id" {
      message = "This no longer works. Use subnet_ids, and check the plan for a replacement."
    }
    set "container.liveness_probe.http_get.scheme" {
      when      = contains(["HTTP", "HTTPS", "Http", "Https"], old)
      unknown   = "skip"
      value     = lower(old)
      overwrite = true
    }
    set "container.readiness_probe.http_get.scheme" {
      when      = contains(["HTTP", "HTTPS", "Http", "Https"], old)
      unknown   = "skip"
      value     = lower(old)
      overwrite = true
    }
  }

  resource "azurerm_container_registry" {
    remove "encryption" { when = old.enabled == false }
    remove "encryption.enabled" { when = old == true }
    report "encryption.enabled" {
      message = "The block alone now turns encryption on. Make it conditional and delete this."
    }
    # Seven days was the default.
    rename "retention_policy.enabled" {
      when  = old == true && !has(item.days)
      to    = "retention_policy_in_days"
      value = 7
    }
    rename "retention_policy.days" {
      when = item.enabled == true
      to   = "retention_policy_in_days"
    }
    remove "retention_policy" { when = has(self.retention_policy_in_days) || old.enabled != true }
    rename "trust_policy.enabled" { to = "trust_policy_enabled" }
    report "network_rule_set.virtual_network" { message = "Subnet rules are gone. Use a private endpoint." }
  }

  # Databases, caches and analytics

  resource "azurerm_cosmosdb_account" {
    rename "enable_automatic_failover" { to = "automatic_failover_enabled" }
    rename "enable_free_tier" { to = "free_tier_enabled" }
    rename "enable_multiple_write_locations" { to = "multiple_write_locations_enabled" }
    # Was a comma-separated string; now a set.
    set "ip_range_filter" {
      when      = literal(old) && has(old) && can(tostring(old))
      value     = compact(split(",", old))
      overwrite = true
    }
    report "ip_range_filter" {
      when           = !literal(old)
      only           = "written"
      before_upgrade = true
      message        = "This is now a set. Wrap a comma-separated string in compact(split(\",\", ...))."
    }
    report "connection_strings" {
      message = "Read primary_sql_connection_string, primary_mongodb_connection_string or their secondary and readonly forms."
    }
    report {
      when           = nullable(self.minimal_tls_version) && !ignored(self.minimal_tls_version)
      before_upgrade = true
      message        = "minimal_tls_version now defaults to \"Tls12\". If Azure has another value, set it, or the plan changes it."
    }
  }

  data "azurerm_cosmosdb_account" {
    redirect "enable_automatic_failover" { to = "automatic_failover_enabled" }
    redirect "enable_free_tier" { to = "free_tier_enabled" }
    redirect "enable_multiple_write_locations" { to = "multiple_write_locations_enabled" }
  }

  resource "azurerm_cosmosdb_sql_container" {
    rename "partition_key_path" {
      to    = "partition_key_paths"
      value = [old]
    }
  }

  resource "azurerm_mssql_managed_database" {
    # It never had an effect.
    remove "long_term_retention_policy.immutable_backups_enabled" { when = true }
  }

  resource "azurerm_mssql_virtual_machine" {
    remove "auto_backup.encryption_enabled" { when = old == (item.encryption_password != null) }
    report "auto_backup.encryption_enabled" {
      message = "Backups are now encrypted whenever encryption_password is set. Check that, then delete this."
    }
  }

  resource "azurerm_postgresql_flexible_server" {
    report "customer_managed_key" {
      when    = !has(old.key_vault_key_id)
      only    = "written"
      message = "Set key_vault_key_id, or delete the block."
    }
  }

  resource "azurerm_redis_cache" {
    rename "enable_non_ssl_port" { to = "non_ssl_port_enabled" }
    rename "redis_configuration.enable_authentication" { to = "redis_configuration.authentication_enabled" }
    set "family" {
      when      = old == "c" || old == "p"
      unknown   = "skip"
      value     = upper(old)
      overwrite = true
    }
    report {
      when           = nullable(self.redis_version) && !ignored(self.redis_version)
      before_upgrade = true
      message        = "redis_version now defaults to \"6\". If Azure has another value, set it, or the plan changes it."
    }
    set "redis_configuration.data_persistence_authentication_method" {
      when           = has(item.rdb_storage_connection_string) || has(item.aof_storage_connection_string_0)
      before_upgrade = true
      value          = "SAS"
      unsafe         = "Keeps the 3.x default. Wrong for a resource created under 4.x."
    }
  }

  data "azurerm_redis_cache" {
    redirect "enable_non_ssl_port" { to = "non_ssl_port_enabled" }
    redirect "redis_configuration.enable_authentication" { to = "redis_configuration.authentication_enabled" }
  }

  resource "azurerm_redis_enterprise_database" {
    # cluster_id includes it.
    remove "resource_group_name" { when = true }
  }

  data "azurerm_redis_enterprise_database" {
    # cluster_id includes it.
    remove "resource_group_name" { when = true }
  }

  resource "azurerm_analysis_services_server" {
    rename "enable_power_bi_service" { to = "power_bi_service_enabled" }
  }

  resource "azurerm_databricks_workspace" {
    report "custom_parameters" {
      when           = nullable(old.no_public_ip)
      only           = "written"
      before_upgrade = true
      message        = "no_public_ip now defaults to true. Set what the workspace has now; a change may replace it."
    }
  }

  resource "azurerm_data_factory_integration_runtime_azure" {
    report {
      when           = nullable(self.cleanup_enabled) && !ignored(self.cleanup_enabled)
      before_upgrade = true
      message        = "cleanup_enabled now defaults to true. If Azure has another value, set it, or the plan changes it."
    }
  }

  resource "azurerm_data_factory_linked_service_azure_blob_storage" {
    rename "key_vault_sas_token" { to = "sas_token_linked_key_vault_key" }
  }

  resource "azurerm_data_factory_linked_service_azure_databricks" {
    rename "msi_work_space_resource_id" { to = "msi_workspace_id" }
  }

  resource "azurerm_hdinsight_kafka_cluster" {
    # Now read-only.
    remove "roles.kafka_management_node.username" {
      when       = true
      references = "keep"
    }
  }

  resource "azurerm_kusto_cluster" {
    remove "engine" { unsafe = "The engine version can no longer be chosen." }
    report "language_extensions" {
      when    = !is_block(old)
      only    = "written"
      message = "Write a language_extension block for each language, with its name and current image."
    }
    rename "language_extensions" {
      when = is_block(old)
      to   = "language_extension"
    }
    report "virtual_network_configuration" {
      message = "Azure has retired network injection. Move the cluster to private endpoints."
    }
  }

  resource "azurerm_kusto_attached_database_configuration" {
    rename "cluster_resource_id" { to = "cluster_id" }
  }

  resource "azurerm_kusto_eventgrid_data_connection" {
    rename "eventgrid_resource_id" { to = "eventgrid_event_subscription_id" }
    rename "managed_identity_resource_id" { to = "managed_identity_id" }
  }

  resource "azurerm_stream_analytics_job" {
    report {
      when           = nullable(self.data_locale) && !ignored(self.data_locale)
      before_upgrade = true
      message        = "data_locale now defaults to \"en-US\". If Azure has another value, set it, or the plan changes it."
    }
  }

  resource "azurerm_synapse_spark_pool" {
    report {
      when    = !has(self.spark_version)
      message = "spark_version is now required, and the old default, 2.4, is retired. Choose a version."
    }
  }

  resource "azurerm_synapse_sql_pool" {
    # Now required; this was the default.
    set "storage_account_type" { value = "GRS" }
  }

  resource "azurerm_synapse_sql_pool_vulnerability_assessment" "azurerm_synapse_workspace_vulnerability_assessment" {
    set "recurring_scans.email_subscription_admins_enabled" {
      before_upgrade = true
      value          = false
      unsafe         = "Keeps the 3.x default. Wrong for a resource created under 4.x."
    }
  }

  resource "azurerm_synapse_workspace" {
    extract "aad_admin" {
      to     = "azurerm_synapse_workspace_aad_admin"
      link   = { synapse_workspace_id = source.id }
      import = "${source.id}/administrators/activeDirectory"
      upsert = true

      rename "aad_admin.login" { to = "login" }
      rename "aad_admin.object_id" { to = "object_id" }
      rename "aad_admin.tenant_id" { to = "tenant_id" }
    }
    extract "sql_aad_admin" {
      to     = "azurerm_synapse_workspace_sql_aad_admin"
      link   = { synapse_workspace_id = source.id }
      import = "${source.id}/sqlAdministrators/activeDirectory"
      upsert = true

      rename "sql_aad_admin.login" { to = "login" }
      rename "sql_aad_admin.object_id" { to = "object_id" }
      rename "sql_aad_admin.tenant_id" { to = "tenant_id" }
    }
  }

  # Messaging and IoT

  resource "azurerm_servicebus_queue" "azurerm_servicebus_topic" {
    rename "enable_batched_operations" { to = "batched_operations_enabled" }
    rename "enable_express" { to = "express_enabled" }
    rename "enable_partitioning" { to = "partitioning_enabled" }
  }

  resource "azurerm_servicebus_subscription" {
    rename "enable_batched_operations" { to = "batched_operations_enabled" }
  }

  resource "azurerm_servicebus_namespace" "azurerm_eventhub_namespace" {
    remove "zone_redundant" { unsafe = "Azure now decides zone redundancy by region." }
    report {
      when           = nullable(self.minimum_tls_version) && !ignored(self.minimum_tls_version)
      before_upgrade = true
      message        = "minimum_tls_version now defaults to \"1.2\". If Azure has another value, set it, or the plan changes it."
    }
  }

  resource "azurerm_servicebus_namespace" {
    report "sku" {
      when    = old == "Premium" && !has(self.premium_messaging_partitions)
      unknown = "skip"
      only    = "written"
      message = "A Premium namespace needs premium_messaging_partitions. Set the current count; another replaces it."
    }
  }

  resource "azurerm_eventhub" {
    rename "namespace_name" {
      when       = owner(old, "azurerm_eventhub_namespace.name") != null
      to         = "namespace_id"
      value      = owner(old, "azurerm_eventhub_namespace.name").id
      references = "keep"
    }
    remove "resource_group_name" {
      when       = has(self.namespace_id) && !has(self.namespace_name)
      references = "keep"
    }
    report "namespace_name" {
      only    = "written"
      message = "Use namespace_id in place of namespace_name and resource_group_name."
    }
  }

  data "azurerm_servicebus_queue" "azurerm_servicebus_topic" "azurerm_servicebus_namespace_authorization_rule" "azurerm_servicebus_namespace_disaster_recovery_config" {
    rename "namespace_name" {
      when  = owner(old, "azurerm_servicebus_namespace.name") != null
      to    = "namespace_id"
      value = owner(old, "azurerm_servicebus_namespace.name").id
    }
    remove "resource_group_name" { when = has(self.namespace_id) && !has(self.namespace_name) }
    report "namespace_name" { message = "Use namespace_id in place of namespace_name and resource_group_name." }
  }

  data "azurerm_servicebus_subscription" {
    rename "topic_name" {
      when   = owner(old, "azurerm_servicebus_topic.name") != null
      to     = "topic_id"
      value  = owner(old, "azurerm_servicebus_topic.name").id
      unsafe = "Assumes that namespace_name names this topic's namespace."
    }
    remove "namespace_name" { when = has(self.topic_id) && !has(self.topic_name) }
    remove "resource_group_name" { when = has(self.topic_id) && !has(self.topic_name) }
    report "topic_name" {
      when    = owner(old, "azurerm_servicebus_topic.name") == null
      only    = "written"
      message = "Use topic_id in place of topic_name, namespace_name and resource_group_name."
    }
  }

  resource "azurerm_eventgrid_system_topic" {
    rename "source_arm_resource_id" { to = "source_resource_id" }
    redirect "metric_arm_resource_id" { to = "metric_resource_id" }
  }

  resource "azurerm_signalr_service" {
    remove "live_trace_enabled" { when = old == false }
    rename "live_trace_enabled" {
      to     = "live_trace.enabled"
      unsafe = "The block turns on all three log categories by default."
    }
  }

  resource "azurerm_iothub" {
    report {
      when           = nullable(self.event_hub_partition_count) && !ignored(self.event_hub_partition_count)
      before_upgrade = true
      message        = "event_hub_partition_count now defaults to 4. If Azure has another value, set it, or the plan changes it."
    }
    report {
      when           = nullable(self.event_hub_retention_in_days) && !ignored(self.event_hub_retention_in_days)
      before_upgrade = true
      message        = "event_hub_retention_in_days now defaults to 1. If Azure has another value, set it, or the plan changes it."
    }
    report "fallback_route" {
      when           = !has(old.enabled)
      only           = "written"
      before_upgrade = true
      message        = "fallback_route.enabled now defaults to true. If Azure has another value, set it, or the plan changes it."
    }
  }

  resource "azurerm_iotcentral_application" {
    report {
      when           = nullable(self.template) && !ignored(self.template)
      before_upgrade = true
      message        = "template now defaults to \"iotc-pnp-preview@1.0.0\". If Azure has another value, set it, or the plan replaces the resource."
    }
  }

  resource "azurerm_digital_twins_time_series_database_connection" {
    report {
      when           = nullable(self.kusto_table_name) && !ignored(self.kusto_table_name)
      before_upgrade = true
      message        = "kusto_table_name now defaults to \"AdtPropertyEvents\". If Azure has another value, set it, or the plan replaces the resource."
    }
  }

  # Monitoring and security

  # A setting cannot mix the old blocks with the new, so each kind moves as a whole.
  resource "azurerm_monitor_diagnostic_setting" "azurerm_monitor_aad_diagnostic_setting" {
    atomic = true

    remove "log" {
      when    = old.enabled == false
      unknown = "skip"
    }
    remove "log.enabled" {
      when    = old == true
      unknown = "skip"
    }
    report "log.enabled" { message = "Write an enabled_log block for each category that is on, in place of the log blocks." }
    rename "log" { to = "enabled_log" }
  }

  resource "azurerm_monitor_diagnostic_setting" "azurerm_monitor_aad_diagnostic_setting" {
    remove "enabled_log.retention_policy" { when = old.enabled == false }
    remove "enabled_log.retention_policy" { unsafe = "Drops log retention. Set it in an azurerm_storage_management_policy." }
  }

  resource "azurerm_monitor_diagnostic_setting" {
    atomic = true

    remove "metric" {
      when    = old.enabled == false && (has(self.enabled_log) || has(self.log))
      unknown = "skip"
    }
    remove "metric.enabled" {
      when    = old == true
      unknown = "skip"
    }
    report "metric.enabled" { message = "Write an enabled_metric block for each category that is on, in place of the metric blocks." }
    remove "metric.retention_policy" {
      when    = old.enabled == false
      unknown = "skip"
    }
    remove "metric.retention_policy" { unsafe = "Drops log retention. Set it in an azurerm_storage_management_policy." }
    rename "metric" { to = "enabled_metric" }
  }

  data "azurerm_monitor_diagnostic_categories" {
    redirect "logs" { to = "log_category_types" }
  }

  resource "azurerm_monitor_action_group" {
    report "event_hub_receiver.event_hub_id" {
      message = "Split the ID into event_hub_namespace, event_hub_name and subscription_id."
    }
  }

  resource "azurerm_monitor_activity_log_alert" {
    # Now required; 3.x used global.
    set "location" { value = "global" }
  }

  resource "azurerm_monitor_data_collection_rule" {
    report "data_sources.syslog" {
      when    = !has(old.streams)
      only    = "written"
      message = "streams is now required. Set what the rule has now, usually [\"Microsoft-Syslog\"]."
    }
  }

  resource "azurerm_monitor_scheduled_query_rules_alert_v2" {
    report {
      when    = !has(self.evaluation_frequency)
      message = "evaluation_frequency is now required. Set what the rule has now."
    }
  }

  resource "azurerm_application_insights" {
    report {
      when           = nullable(self.daily_data_cap_in_gb) && !ignored(self.daily_data_cap_in_gb)
      before_upgrade = true
      message        = "daily_data_cap_in_gb now defaults to 100. If Azure has another value, set it, or the plan changes it."
    }
  }

  resource "azurerm_log_analytics_cluster" {
    report {
      when           = nullable(self.size_gb) && !ignored(self.size_gb)
      before_upgrade = true
      message        = "size_gb now defaults to 100, not 1000, which changes the billing tier. Set the tier that you want."
    }
  }

  resource "azurerm_log_analytics_workspace" {
    rename "local_authentication_disabled" {
      to    = "local_authentication_enabled"
      value = !old
    }
    report "sku" {
      when    = old == "Free"
      unknown = "skip"
      only    = "written"
      message = "The Free tier is no longer accepted. Choose a paid one."
    }
  }

  resource "azurerm_dashboard_grafana" {
    report {
      when    = !has(self.grafana_major_version)
      message = "grafana_major_version is now required. Set the version that the instance runs."
    }
  }

  resource "azurerm_datadog_monitor_sso_configuration" {
    rename "single_sign_on_enabled" { to = "single_sign_on" }
  }

  resource "azurerm_elastic_cloud_elasticsearch" {
    report {
      when           = nullable(self.logs) && !ignored(self.logs)
      before_upgrade = true
      message        = "Leaving out logs now clears it. If the plan shows that, set it or add it to ignore_changes."
    }
  }

  resource "azurerm_key_vault" {
    rename "enable_rbac_authorization" { to = "rbac_authorization_enabled" }
    report "contact" { message = "Import the contacts as an azurerm_key_vault_certificate_contacts." }
  }

  data "azurerm_key_vault" {
    redirect "enable_rbac_authorization" { to = "rbac_authorization_enabled" }
  }

  resource "azurerm_key_vault_managed_hardware_security_module_role_assignment" {
    report "vault_base_url" {
      message = "Set managed_hsm_id to the ID of the HSM, and check the plan for a replacement."
    }
  }

  resource "azurerm_federated_identity_credential" {
    rename "parent_id" { to = "user_assigned_identity_id" }
    # The identity's ID includes it.
    remove "resource_group_name" { when = true }
  }

  resource "azurerm_attestation_provider" {
    report "policy" {
      message = "Use open_enclave_policy_base64, sgx_enclave_policy_base64, tpm_policy_base64 or sev_snp_policy_base64."
    }
  }

  resource "azurerm_security_center_contact" {
    # Now required; this was the default.
    set "name" { value = "default1" }
  }

  resource "azurerm_sentinel_alert_rule_scheduled" {
    rename "incident_configuration" { to = "incident" }
    rename "incident.create_incident" { to = "incident.create_incident_enabled" }
    rename "incident.grouping.group_by_alert_details" { to = "incident.grouping.by_alert_details" }
    rename "incident.grouping.group_by_custom_details" { to = "incident.grouping.by_custom_details" }
    rename "incident.grouping.group_by_entities" { to = "incident.grouping.by_entities" }
  }

  resource "azurerm_sentinel_alert_rule_fusion" {
    remove "name" { when = old == "BuiltInFusion" }
    report "name" {
      only    = "written"
      message = "Deprecated, but deleting any name except \"BuiltInFusion\" may replace the rule. Check the plan."
    }
  }

  resource "azurerm_sentinel_alert_rule_ms_security_incident" {
    report {
      when           = nullable(self.display_name_filter) && !ignored(self.display_name_filter)
      before_upgrade = true
      message        = "Leaving out display_name_filter now clears it. If the plan shows that, set it or add it to ignore_changes."
    }
  }

  resource "azurerm_sentinel_alert_rule_nrt" {
    report {
      when    = !has(self.event_grouping)
      message = "An event_grouping block is now required. Set what the rule has now."
    }
  }

  resource "azurerm_sentinel_automation_rule" {
    report "condition" { message = "Express the conditions as JSON in condition_json." }
  }

  resource "azurerm_sentinel_data_connector_microsoft_threat_intelligence" {
    report {
      when    = !has(self.microsoft_emerging_threat_feed_lookback_date)
      message = "microsoft_emerging_threat_feed_lookback_date is now required."
    }
  }

  resource "azurerm_sentinel_log_analytics_workspace_onboarding" {
    report "workspace_name" {
      message = "Use workspace_id in place of workspace_name and resource_group_name. If it names anything else, the resource is replaced."
    }
  }

  # Networking

  resource "azurerm_application_gateway" {
    rename "enable_http2" { to = "http2_enabled" }
    rename "ssl_profile.verify_client_cert_issuer_dn" { to = "ssl_profile.verify_client_certificate_issuer_dn" }
  }

  resource "azurerm_cdn_endpoint" {
    report {
      when           = nullable(self.content_types_to_compress) && !ignored(self.content_types_to_compress)
      before_upgrade = true
      message        = "Leaving out content_types_to_compress now clears it. If the plan shows that, set it or add it to ignore_changes."
    }
  }

  resource "azurerm_cdn_endpoint_custom_domain" {
    report "user_managed_https.key_vault_certificate_id" {
      message = "Set key_vault_secret_id to the certificate's secret_id or versionless_secret_id."
    }
  }

  resource "azurerm_cdn_frontdoor_custom_domain" {
    rename "tls.minimum_tls_version" { to = "tls.minimum_version" }
  }

  resource "azurerm_cdn_frontdoor_origin" {
    # Despite its name, it switched the origin itself.
    rename "health_probes_enabled" { to = "enabled" }
  }

  resource "azurerm_express_route_connection" {
    rename "enable_internet_security" { to = "internet_security_enabled" }
    remove "private_link_fast_path_enabled" { when = old == false }
    report "private_link_fast_path_enabled" { message = "This connection type no longer supports it. Delete it." }
  }

  resource "azurerm_firewall_policy" {
    report {
      when           = nullable(self.sku) && !ignored(self.sku)
      before_upgrade = true
      message        = "sku now defaults to \"Standard\". If Azure has another value, set it, or the plan replaces the resource."
    }
  }

  resource "azurerm_lb" "azurerm_public_ip" {
    report {
      when           = nullable(self.sku) && !ignored(self.sku)
      before_upgrade = true
      message        = "sku now defaults to \"Standard\", which replaces a Basic one. Set what the resource has now: 3.x chose \"Basic\"."
    }
  }

  resource "azurerm_lb_nat_rule" "azurerm_lb_rule" {
    rename "enable_floating_ip" { to = "floating_ip_enabled" }
    rename "enable_tcp_reset" { to = "tcp_reset_enabled" }
  }

  resource "azurerm_lb_outbound_rule" {
    rename "enable_tcp_reset" { to = "tcp_reset_enabled" }
  }

  data "azurerm_lb_rule" {
    redirect "enable_floating_ip" { to = "floating_ip_enabled" }
    redirect "enable_tcp_reset" { to = "tcp_reset_enabled" }
  }

  resource "azurerm_network_connection_monitor" {
    report {
      when           = nullable(self.output_workspace_resource_ids) && !ignored(self.output_workspace_resource_ids)
      before_upgrade = true
      message        = "Leaving out output_workspace_resource_ids now clears it. If the plan shows that, set it or add it to ignore_changes."
    }
  }

  resource "azurerm_network_interface" {
    rename "enable_accelerated_networking" { to = "accelerated_networking_enabled" }
    rename "enable_ip_forwarding" { to = "ip_forwarding_enabled" }
  }

  data "azurerm_network_interface" {
    redirect "enable_accelerated_networking" { to = "accelerated_networking_enabled" }
    redirect "enable_ip_forwarding" { to = "ip_forwarding_enabled" }
  }

  resource "azurerm_network_watcher_flow_log" {
    rename "network_security_group_id" { to = "target_resource_id" }
    report {
      when           = nullable(self.version) && !ignored(self.version)
      before_upgrade = true
      message        = "version now defaults to 1. If Azure has another value, set it, or the plan changes it."
    }
  }

  resource "azurerm_nginx_deployment" {
    report "configuration" { message = "Import it as an azurerm_nginx_configuration." }
    report {
      when           = !has(self.capacity) && !has(self.auto_scale_profile)
      before_upgrade = true
      message        = "capacity no longer defaults to 20. If the SKU scales, set it or auto_scale_profile."
    }
    remove "diagnose_support_enabled" { unsafe = "Metrics are now on by default." }
    # Azure no longer supports it.
    remove "managed_resource_group" { when = true }
    report "logging_storage_account" { message = "Send logs with an azurerm_monitor_diagnostic_setting." }
  }

  resource "azurerm_private_link_service" {
    rename "enable_proxy_protocol" { to = "proxy_protocol_enabled" }
  }

  data "azurerm_private_link_service" {
    redirect "enable_proxy_protocol" { to = "proxy_protocol_enabled" }
  }

  resource "azurerm_dns_zone" {
    # Now read-only.
    remove "soa_record.host_name" {
      when       = true
      references = "keep"
    }
  }

  resource "azurerm_route_table" {
    rename "disable_bgp_route_propagation" {
      to    = "bgp_route_propagation_enabled"
      value = !old
    }
  }

  resource "azurerm_subnet" {
    # In the enforce_ arguments, true meant that policies are off.
    rename "enforce_private_link_endpoint_network_policies" {
      to    = "private_endpoint_network_policies"
      value = old ? "Disabled" : "Enabled"
    }
    rename "enforce_private_link_service_network_policies" {
      to    = "private_link_service_network_policies_enabled"
      value = !old
    }
    rename "private_endpoint_network_policies_enabled" {
      to    = "private_endpoint_network_policies"
      value = old ? "Enabled" : "Disabled"
    }
    set "private_endpoint_network_policies" {
      when           = !has(self.enforce_private_link_endpoint_network_policies) && !has(self.private_endpoint_network_policies_enabled)
      before_upgrade = true
      value          = "Enabled"
      unsafe         = "Keeps what 3.x gave new subnets; 4.x turns the policies off. Wrong for a subnet created elsewhere or under 4.x."
    }
    report "private_endpoint_network_policies" {
      when           = nullable(old)
      only           = "written"
      before_upgrade = true
      message        = "Null now turns the policies off. Fall back to \"Enabled\" to keep what 3.x gave new subnets."
    }
  }

  data "azurerm_subnet" {
    report "enforce_private_link_endpoint_network_policies" {
      message = "Test private_endpoint_network_policies == \"Disabled\"."
    }
    report "enforce_private_link_service_network_policies" {
      message = "Negate private_link_service_network_policies_enabled."
    }
    report "private_endpoint_network_policies_enabled" {
      message = "Test private_endpoint_network_policies == \"Enabled\"."
    }
  }

  resource "azurerm_virtual_network" {
    rename "subnet.address_prefix" {
      to    = "subnet.address_prefixes"
      value = [old]
    }
  }

  resource "azurerm_virtual_network_gateway" "azurerm_virtual_network_gateway_connection" {
    rename "enable_bgp" { to = "bgp_enabled" }
  }

  data "azurerm_virtual_network_gateway" {
    redirect "enable_bgp" { to = "bgp_enabled" }
  }

  resource "azurerm_vpn_gateway" {
    report {
      when           = nullable(self.routing_preference) && !ignored(self.routing_preference)
      before_upgrade = true
      message        = "routing_preference now defaults to \"Microsoft Network\". If Azure has another value, set it, or the plan replaces the resource."
    }
  }

  resource "azurerm_vpn_gateway_nat_rule" {
    rename "external_address_space_mappings" {
      to       = "external_mapping"
      for_each = old
      content {
        address_space = each.value
      }
    }
    rename "internal_address_space_mappings" {
      to       = "internal_mapping"
      for_each = old
      content {
        address_space = each.value
      }
    }
    # vpn_gateway_id includes it.
    remove "resource_group_name" { when = true }
  }

  resource "azurerm_web_application_firewall_policy" {
    rename "managed_rules.managed_rule_set.rule_group_override.disabled_rules" {
      to       = "managed_rules.managed_rule_set.rule_group_override.rule"
      for_each = old
      content {
        id      = each.value
        enabled = false
      }
    }
  }

  # Storage and backup

  resource "azurerm_storage_account" {
    rename "enable_https_traffic_only" { to = "https_traffic_only_enabled" }
    set "cross_tenant_replication_enabled" {
      before_upgrade = true
      value          = true
      unsafe         = "Keeps the 3.x default, which allows replication to other tenants. Wrong for a resource created under 4.x."
    }
    report "cross_tenant_replication_enabled" {
      when           = nullable(old)
      only           = "written"
      before_upgrade = true
      message        = "Null now means false. Fall back to true if the account replicates to another tenant."
    }
    extract "static_website" {
      when   = has(self.static_website.index_document) || has(self.static_website.error_404_document)
      to     = "azurerm_storage_account_static_website"
      link   = { storage_account_id = source.id }
      import = source.id
      upsert = true

      rename "static_website.index_document" { to = "index_document" }
      rename "static_website.error_404_document" { to = "error_404_document" }
    }
    report "static_website" {
      when    = !has(old.index_document) && !has(old.error_404_document)
      only    = "written"
      message = "Import it as an azurerm_storage_account_static_website, which needs one of the two documents."
    }
    extract "queue_properties" {
      to     = "azurerm_storage_account_queue_properties"
      link   = { storage_account_id = source.id }
      import = source.id
      upsert = true

      remove "queue_properties.hour_metrics.enabled" "queue_properties.minute_metrics.enabled" {
        when    = old == true
        unknown = "skip"
      }
      report "queue_properties.hour_metrics.enabled" "queue_properties.minute_metrics.enabled" {
        message = "In azurerm_storage_account_queue_properties, the block alone turns metrics on. Move the settings by hand."
      }
      rename "queue_properties.cors_rule" { to = "cors_rule" }
      rename "queue_properties.logging" { to = "logging" }
      rename "queue_properties.hour_metrics" { to = "hour_metrics" }
      rename "queue_properties.minute_metrics" { to = "minute_metrics" }
    }
  }

  data "azurerm_storage_account" {
    redirect "enable_https_traffic_only" { to = "https_traffic_only_enabled" }
  }

  resource "azurerm_storage_account_customer_managed_key" {
    report "key_name" "key_vault_id" "key_version" {
      message = "Use key_vault_key_id in place of the vault, key_name and key_version. A versionless ID keeps rotation on."
    }
  }

  resource "azurerm_storage_container" "azurerm_storage_queue" "azurerm_storage_share" {
    # Atomic, so that a reader of id holds the rename back.
    atomic = true

    report "id" {
      when    = has(self.storage_account_name)
      only    = "read"
      message = "Moving to storage_account_id changes id from a URL to a Resource Manager ID, which may replace what reads it. Adapt this first."
    }
    rename "storage_account_name" {
      when   = owner(old, "azurerm_storage_account.name") != null
      to     = "storage_account_id"
      value  = owner(old, "azurerm_storage_account.name").id
      unsafe = "Updates in place, and id changes from a URL to a Resource Manager ID. Check what other modules do with it."
    }
    report "storage_account_name" {
      only    = "written"
      message = "Use storage_account_id. It updates in place, but id changes from a URL to a Resource Manager ID, which may replace what reads it."
    }
  }

  resource "azurerm_storage_container" "azurerm_storage_queue" "azurerm_storage_share" {
    report "resource_manager_id" {
      message = "Read id, but only once the resource uses storage_account_id: until then id is a URL."
    }
  }

  data "azurerm_storage_container" "azurerm_storage_queue" "azurerm_storage_share" {
    report "resource_manager_id" { message = "Look it up by storage_account_id, then read id." }
  }

  data "azurerm_storage_queue" {
    report "storage_account_name" {
      message = "Use storage_account_id. It changes id from a URL to a Resource Manager ID."
    }
  }

  resource "azurerm_storage_share_directory" {
    report "share_name" {
      message = "Use storage_share_url in place of share_name and storage_account_name. If it names anything else, the resource is replaced."
    }
  }

  resource "azurerm_storage_share_directory" "azurerm_storage_share_file" {
    # The share's id stops being its URL once the share uses storage_account_id.
    rename "storage_share_id" {
      when       = owner(old, "azurerm_storage_share.id") != null
      to         = "storage_share_url"
      value      = owner(old, "azurerm_storage_share.id").url
      references = "follow"
    }
    rename "storage_share_id" { to = "storage_share_url" }
  }

  resource "azurerm_storage_table_entity" {
    report "table_name" {
      message = "Use storage_table_id in place of table_name and storage_account_name. If it names anything else, the resource is replaced."
    }
  }

  data "azurerm_storage_table_entity" "azurerm_storage_table_entities" {
    rename "table_name" {
      when   = owner(old, "azurerm_storage_table.name") != null
      to     = "storage_table_id"
      value  = owner(old, "azurerm_storage_table.name").id
      unsafe = "Assumes that storage_account_name names this table's account."
    }
    remove "storage_account_name" { when = has(self.storage_table_id) && !has(self.table_name) }
    report "table_name" {
      when    = owner(old, "azurerm_storage_table.name") == null
      only    = "written"
      message = "Use storage_table_id in place of table_name and storage_account_name."
    }
  }

  resource "azurerm_netapp_volume" {
    rename "export_policy_rule.protocols_enabled" { to = "export_policy_rule.protocol" }
  }

  resource "azurerm_data_protection_backup_policy_blob_storage" {
    rename "retention_duration" { to = "operational_default_retention_duration" }
  }

  resource "azurerm_recovery_services_vault" {
    remove "soft_delete_enabled" { when = old == true }
    report "soft_delete_enabled" { message = "Azure now keeps soft delete on. Delete this." }
  }

  resource "azurerm_recovery_services_vault_resource_guard_association" {
    remove "name" { when = old == "VaultProxy" }
  }

  resource "azurerm_site_recovery_protection_container_mapping" {
    report "automatic_update" {
      when           = !has(old.authentication_type)
      only           = "written"
      before_upgrade = true
      message        = "automatic_update.authentication_type now defaults to \"SystemAssignedIdentity\". If Azure has another value, set it, or the plan changes it."
    }
  }

  resource "azurerm_site_recovery_replicated_vm" {
    remove "network_interface.is_primary" { unsafe = "Drops a setting that has no successor." }
  }

  resource "azurerm_site_recovery_replication_recovery_plan" {
    report "recovery_group" {
      message = "Split by type into shutdown_recovery_group, failover_recovery_group and boot_recovery_group, keeping the boot order."
    }
  }

  # Other services

  resource "azurerm_automation_account" {
    remove "encryption.key_source" { when = old == "Microsoft.Keyvault" }
    report "encryption.key_source" {
      message = "Delete this. For Microsoft-managed keys, delete the whole encryption block."
    }
  }

  resource "azurerm_automation_software_update_configuration" {
    rename "linux.classification_included" {
      to    = "linux.classifications_included"
      value = [old]
    }
    rename "windows.classification_included" {
      to    = "windows.classifications_included"
      value = [old]
    }
    remove "operating_system" { when = has(self.linux) || has(self.windows) }
    report "operating_system" { message = "Write a linux or windows block instead." }
    redirect "error_meesage" { to = "error_message" }
  }

  resource "azurerm_bot_channel_ms_teams" {
    rename "enable_calling" { to = "calling_enabled" }
  }

  resource "azurerm_bot_channel_web_chat" {
    rename "site_names" {
      to       = "site"
      for_each = old
      content {
        name = each.value
      }
    }
  }

  resource "azurerm_bot_channels_registration" {
    rename "isolated_network_enabled" {
      to    = "public_network_access_enabled"
      value = !old
    }
  }

  resource "azurerm_bot_connection" {
    remove "tags" { unsafe = "Drops the tags." }
  }

  resource "azurerm_cognitive_deployment" {
    rename "scale" { to = "sku" }
    rename "sku.type" { to = "sku.name" }
  }

  resource "azurerm_dev_test_lab" {
    remove "storage_type" { unsafe = "Drops a setting that has no successor." }
  }

  resource "azurerm_machine_learning_compute_cluster" {
    report {
      when           = nullable(self.ssh_public_access_enabled) && !ignored(self.ssh_public_access_enabled)
      before_upgrade = true
      message        = "ssh_public_access_enabled now defaults to false. If Azure has another value, set it, or the plan replaces the resource."
    }
  }

  resource "azurerm_machine_learning_compute_instance" {
    # An instance is always where its workspace is.
    remove "location" { when = true }
  }

  resource "azurerm_machine_learning_workspace" {
    report "public_access_behind_virtual_network_enabled" {
      message = "Delete this and set public_network_access_enabled. They are different Azure settings, so check the value."
    }
    report {
      when           = nullable(self.public_network_access_enabled) && !ignored(self.public_network_access_enabled)
      before_upgrade = true
      message        = "public_network_access_enabled now defaults to true. Set false to keep a private workspace private."
    }
  }

  resource "azurerm_managed_application" {
    report "parameters" { message = "Use parameter_values: JSON in which each parameter is { value = ... }." }
  }

  resource "azurerm_maps_account" {
    report {
      when    = !has(self.location)
      message = "location is now required. Set what the account has now, \"global\" if 3.x created it. Another value replaces it."
    }
  }

  resource "azurerm_management_group_policy_remediation" "azurerm_resource_group_policy_remediation" "azurerm_resource_policy_remediation" "azurerm_subscription_policy_remediation" {
    report "policy_definition_id" {
      message = "Delete this, or set policy_definition_reference_id to the policy's reference name in its initiative, not to its ID."
    }
  }

  resource "azurerm_policy_set_definition" {
    report "management_group_id" {
      only    = "written"
      message = "Import this as an azurerm_management_group_policy_set_definition."
    }
  }

  resource "azurerm_spring_cloud_gateway_route_config" {
    # Now required; this was the default.
    set "protocol" { value = "HTTP" }
  }

  resource "azurerm_ai_services" "azurerm_mysql_flexible_server" "azurerm_storage_account" {
    report "customer_managed_key.managed_hsm_key_id" {
      message = "key_vault_key_id now takes HSM keys. Switch to it, and check the plan for a replacement."
    }
  }

  resource "azurerm_cosmosdb_account" "azurerm_disk_encryption_set" "azurerm_mssql_server_transparent_data_encryption" "azurerm_storage_account_customer_managed_key" {
    report "managed_hsm_key_id" {
      message = "key_vault_key_id now takes HSM keys. Switch to it, and check the plan for a replacement."
    }
  }

  # These types have no update, and so no timeout for one.

  resource "azurerm_active_directory_domain_service_replica_set" "azurerm_api_management_gateway_api" "azurerm_api_management_group_user" "azurerm_api_management_product_api" "azurerm_api_management_product_group" "azurerm_api_management_product_tag" "azurerm_app_service_custom_hostname_binding" "azurerm_app_service_public_certificate" "azurerm_application_insights_api_key" "azurerm_automation_job_schedule" {
    remove "timeouts.update" { when = true }
  }

  resource "azurerm_backup_container_storage_account" "azurerm_cdn_frontdoor_rule_set" "azurerm_data_protection_backup_policy_blob_storage" "azurerm_data_protection_backup_policy_disk" "azurerm_data_protection_backup_policy_postgresql" "azurerm_express_route_circuit_authorization" "azurerm_express_route_port_authorization" "azurerm_iothub_consumer_group" "azurerm_kusto_cluster_principal_assignment" {
    remove "timeouts.update" { when = true }
  }

  resource "azurerm_log_analytics_saved_search" "azurerm_machine_learning_inference_cluster" "azurerm_management_lock" "azurerm_marketplace_agreement" "azurerm_monitor_private_link_scoped_service" "azurerm_mssql_outbound_firewall_rule" "azurerm_mysql_flexible_database" "azurerm_netapp_snapshot" "azurerm_network_interface_application_gateway_backend_address_pool_association" {
    remove "timeouts.update" { when = true }
  }

  resource "azurerm_network_interface_application_security_group_association" "azurerm_network_interface_backend_address_pool_association" "azurerm_network_interface_nat_rule_association" "azurerm_network_interface_security_group_association" "azurerm_network_packet_capture" "azurerm_postgresql_configuration" "azurerm_postgresql_database" "azurerm_postgresql_firewall_rule" {
    remove "timeouts.update" { when = true }
  }

  resource "azurerm_postgresql_flexible_server_active_directory_administrator" "azurerm_redis_linked_server" "azurerm_role_assignment" "azurerm_site_recovery_fabric" "azurerm_site_recovery_network_mapping" "azurerm_site_recovery_protection_container" "azurerm_static_site_custom_domain" "azurerm_subnet_nat_gateway_association" "azurerm_subnet_network_security_group_association" "azurerm_subnet_route_table_association" {
    remove "timeouts.update" { when = true }
  }

  resource "azurerm_virtual_desktop_workspace_application_group_association" "azurerm_virtual_hub_bgp_connection" {
    remove "timeouts.update" { when = true }
  }

  data "azurerm_eventgrid_domain" "azurerm_eventgrid_topic" "azurerm_logic_app_standard" "azurerm_network_ddos_protection_plan" {
    # Now read-only; it never filtered the lookup.
    remove "tags" {
      when       = true
      references = "keep"
    }
  }

  # Types that are gone or deprecated. The provider cannot move state between types, so none is a retype.

  resource "azurerm_sql_database" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_database, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_elasticpool" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_elasticpool, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_failover_group" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_failover_group, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_firewall_rule" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_firewall_rule, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_managed_database" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_managed_database, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_managed_instance" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_managed_instance, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_managed_instance_active_directory_administrator" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_managed_instance_active_directory_administrator, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_managed_instance_failover_group" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_managed_instance_failover_group, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_server" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_server, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_virtual_network_rule" {
    report {
      message = "This type is gone. Import it as azurerm_mssql_virtual_network_rule, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service" {
    report {
      message = "This type is deprecated. Import it as azurerm_linux_web_app or azurerm_windows_web_app, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service_slot" {
    report {
      message = "This type is deprecated. Import it as azurerm_linux_web_app_slot or azurerm_windows_web_app_slot, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service_plan" {
    report {
      message = "This type is deprecated. Import it as azurerm_service_plan, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_function_app" {
    report {
      message = "This type is deprecated. Import it as azurerm_linux_function_app or azurerm_windows_function_app, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_function_app_slot" {
    report {
      message = "This type is deprecated. Import it as azurerm_linux_function_app_slot or azurerm_windows_function_app_slot, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_dashboard" {
    report {
      message = "This type is gone. Import it as azurerm_portal_dashboard, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_data_factory_integration_runtime_managed" {
    report {
      message = "This type is gone. Import it as azurerm_data_factory_integration_runtime_azure_ssis, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_databricks_workspace_customer_managed_key" {
    report {
      message = "This type is deprecated. Import it as azurerm_databricks_workspace_root_dbfs_customer_managed_key, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_graph_account" {
    report {
      message = "This type is gone. Import it as azurerm_graph_services_account, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_monitor_action_rule_action_group" {
    report {
      message = "This type is gone. Import it as azurerm_monitor_alert_processing_rule_action_group, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_monitor_action_rule_suppression" {
    report {
      message = "This type is gone. Import it as azurerm_monitor_alert_processing_rule_suppression, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_network_packet_capture" {
    report {
      message = "This type is deprecated. Import it as azurerm_virtual_machine_packet_capture or azurerm_virtual_machine_scale_set_packet_capture, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_security_center_server_vulnerability_assessment" {
    report {
      message = "This type is gone. Import it as azurerm_security_center_server_vulnerability_assessment_virtual_machine, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_static_site" {
    report {
      message = "This type is deprecated. Import it as azurerm_static_web_app, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_static_site_custom_domain" {
    report {
      message = "This type is deprecated. Import it as azurerm_static_web_app_custom_domain, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_template_deployment" {
    report {
      message = "This type is gone. Import it as azurerm_resource_group_template_deployment, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_virtual_machine_scale_set" {
    report {
      message = "This type is deprecated. Import it as azurerm_linux_virtual_machine_scale_set or azurerm_windows_virtual_machine_scale_set, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_sql_active_directory_administrator" {
    report {
      message = "This type is gone. Set azuread_administrator on the azurerm_mssql_server, and take this out of state without destroying it."
    }
  }

  resource "azurerm_servicebus_namespace_network_rule_set" {
    report {
      message = "This type is gone. Set network_rule_set on the azurerm_servicebus_namespace, and take this out of state without destroying it."
    }
  }

  resource "azurerm_cdn_frontdoor_route_disable_link_to_default_domain" {
    report {
      message = "This type is gone. Set link_to_default_domain on the azurerm_cdn_frontdoor_route, and take this out of state without destroying it."
    }
  }

  resource "azurerm_mariadb_*" "azurerm_mysql_active_directory_administrator" "azurerm_mysql_configuration" "azurerm_mysql_database" "azurerm_mysql_firewall_rule" "azurerm_mysql_server" "azurerm_mysql_server_key" "azurerm_mysql_virtual_network_rule" {
    report {
      message = "Azure has retired this service. Migrate the data to an azurerm_mysql_flexible_server; changing the type would not move it."
    }
  }

  data "azurerm_sql_database" {
    report {
      message = "This type is gone. Use the azurerm_mssql_database data source, and check the attributes that you read."
    }
  }

  data "azurerm_sql_managed_instance" {
    report {
      message = "This type is gone. Use the azurerm_mssql_managed_instance data source, and check the attributes that you read."
    }
  }

  data "azurerm_sql_server" {
    report {
      message = "This type is gone. Use the azurerm_mssql_server data source, and check the attributes that you read."
    }
  }

  data "azurerm_hybrid_compute_machine" {
    report {
      message = "This type is gone. Use the azurerm_arc_machine data source, and check the attributes that you read."
    }
  }

  data "azurerm_mariadb_server" "azurerm_mysql_server" {
    report {
      message = "This type is gone. Use the azurerm_mysql_flexible_server data source, and check the attributes that you read."
    }
  }

  resource "azurerm_app_service_active_slot" {
    report {
      message = "This type is deprecated. Import it as azurerm_web_app_active_slot or azurerm_function_app_active_slot, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service_hybrid_connection" {
    report {
      message = "This type is deprecated. Import it as azurerm_web_app_hybrid_connection or azurerm_function_app_hybrid_connection, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service_source_control_token" {
    report {
      message = "This type is deprecated. Import it as azurerm_source_control_token, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_postgresql_active_directory_administrator" "azurerm_postgresql_configuration" "azurerm_postgresql_database" "azurerm_postgresql_firewall_rule" "azurerm_postgresql_server" "azurerm_postgresql_server_key" "azurerm_postgresql_virtual_network_rule" {
    report {
      message = "Single servers are retired. Migrate the data to an azurerm_postgresql_flexible_server; changing the type would not move it."
    }
  }

  data "azurerm_postgresql_server" {
    report {
      message = "This type is deprecated. Use the azurerm_postgresql_flexible_server data source, and check the attributes that you read."
    }
  }

  resource "azurerm_automation_software_update_configuration" {
    report {
      message = "Update Management is retired. Move to Azure Update Manager, with an azurerm_maintenance_configuration."
    }
  }

  resource "azurerm_redis_enterprise_cluster" "azurerm_redis_enterprise_database" {
    report {
      message = "This type is deprecated. Migrate the data to an azurerm_managed_redis; changing the type would not move it."
    }
  }

  data "azurerm_redis_enterprise_database" {
    report {
      message = "This type is deprecated. Once migrated, use the azurerm_managed_redis data source."
    }
  }

  resource "azurerm_ai_services" "azurerm_batch_certificate" "azurerm_data_protection_backup_instance_postgresql" "azurerm_data_protection_backup_policy_postgresql" "azurerm_extended_custom_location" "azurerm_hpc_cache*" "azurerm_maps_creator" "azurerm_orbital_*" "azurerm_restore_point_collection" {
    report { message = "This type is deprecated. `terraform validate` on the new version says what replaces it." }
  }

  resource "azurerm_security_center_auto_provisioning" {
    report { message = "This type is deprecated. `terraform validate` on the new version says what replaces it." }
  }

  data "azurerm_app_service" "azurerm_app_service_plan" "azurerm_batch_certificate" "azurerm_function_app" {
    report { message = "This type is deprecated. `terraform validate` on the new version says what replaces it." }
  }
}
