# Follows the 4.0 upgrade guide, and the provider's source at 3.117.0 and 4.74.0 where the two differ.
# The floor is not 4.0 because many new names arrived during 4.x, as late as 4.72.
# Some steps name arguments added between 3.62 and 3.117, which neither bundled schema has.
# Plain removals are reported from the schemas. A new default that only spells out Azure's own has no step.
# An old default is pinned. Where 3.x left a value to Azure, only ignore_changes keeps it.
# A rename replaces nothing, as a refresh fills in the new name.
codemod "azurerm-4" {
  description = "Upgrade to version 4 of the AzureRM provider"
  requires    = { azurerm = ">= 4.74" }

  upgrade "azurerm" {
    from = 3
    to   = 4
  }

  # API Management

  resource "azurerm_api_management" {
    # source: internal/services/apimanagement/api_management_policy_resource.go imports by the service's ID, and takes the same two arguments.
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
    remove "soap_pass_through" {
      when    = old == false
      unknown = "skip"
    }
    rename "soap_pass_through" {
      to    = "api_type"
      value = old ? "soap" : null
    }
  }

  resource "azurerm_api_management_api_tag" {
    report {
      before_upgrade = true
      message        = "The ID now includes the API revision, so the upgrade may recreate this tag assignment. To accept that, write `# tfmod:ignore azurerm-4` above it."
    }
  }

  resource "azurerm_api_management_diagnostic" {
    set "operation_name_format" {
      when           = self.identifier == "applicationinsights"
      unknown        = "skip"
      before_upgrade = true
      value          = "Name"
      fallback       = true
    }
  }

  # App Service

  resource "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    atomic = true

    # The block alone now turns it on.
    remove "site_config.auto_heal_setting" {
      when    = has(item.auto_heal_enabled) && tobool(item.auto_heal_enabled) != true
      unknown = "dynamic"
    }
    remove "site_config.auto_heal_enabled" { when = true }
  }

  resource "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    # Terraform converts the string to a number, unless it is empty.
    rename "site_config.auto_heal_setting.trigger.status_code.win32_status" {
      to    = "site_config.auto_heal_setting.trigger.status_code.win32_status_code"
      value = null_if(old, "")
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
  }

  # The two now go together, except in a function app's slot.
  resource "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" "azurerm_linux_function_app" "azurerm_windows_function_app" {
    set "site_config.health_check_eviction_time_in_min" {
      when   = has(item.health_check_path) && !has(item.health_check_eviction_time_in_min)
      value  = nullable(item.health_check_path) ? (item.health_check_path == null ? null : 10) : 10
      unsafe = "Plans an in-place update that spells out Azure's own default. It restarts the app."
    }
    set "site_config.health_check_eviction_time_in_min" {
      when     = !nullable(item.health_check_path) && has(item.health_check_eviction_time_in_min)
      value    = 10
      fallback = true
      unsafe   = "Where it is null, plans an in-place update that spells out Azure's own default. It restarts the app."
    }
    remove "site_config.health_check_eviction_time_in_min" {
      when   = !has(item.health_check_path)
      unsafe = "It has no effect without health_check_path, but the update restarts the app."
    }
  }

  resource "azurerm_linux_web_app" "azurerm_windows_web_app" "azurerm_linux_function_app" "azurerm_windows_function_app" {
    # Case now matters in the ID.
    set "service_plan_id" {
      when      = strcontains(old, "Web/serverfarms")
      unknown   = "skip"
      value     = replace(old, "Web/serverfarms", "Web/serverFarms")
      overwrite = true
    }
  }

  resource "azurerm_service_plan" {
    report "app_service_environment_id" {
      only           = "written"
      before_upgrade = true
      impact         = "info"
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
      fallback       = true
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

  resource "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
    rename "gallery_applications" { to = "gallery_application" }
    rename "gallery_application.package_reference_id" { to = "gallery_application.version_id" }
    rename "gallery_application.configuration_reference_blob_uri" { to = "gallery_application.configuration_blob_uri" }
    rename "terminate_notification" { to = "termination_notification" }
    rename "scale_in_policy" {
      to              = "scale_in.rule"
      stops_computing = true
    }
  }

  resource "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" "azurerm_orchestrated_virtual_machine_scale_set" {
    ignore "extension_operations_enabled" {
      when           = !has(self.extension_operations_enabled)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of true replaces the resource. It also hides a value that you write later."
    }
    report "extension_operations_enabled" {
      when           = nullable(old) && !ignored(self.extension_operations_enabled)
      only           = "written"
      before_upgrade = true
      message        = "Null now means true. If Azure has another value, that replaces the resource: fall back to it with coalesce()."
    }
  }

  resource "azurerm_managed_disk" "azurerm_snapshot" {
    report "encryption_settings" {
      when    = !has(old.disk_encryption_key)
      only    = "written"
      message = "disk_encryption_key is now required. Write the one that the disk has. Dropping the block can replace the resource."
    }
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
    rename "api_server_authorized_ip_ranges" {
      to              = "api_server_access_profile.authorized_ip_ranges"
      stops_computing = true
    }
    rename "api_server_access_profile.vnet_integration_enabled" {
      to = "api_server_access_profile.virtual_network_integration_enabled"
    }
    rename "automatic_channel_upgrade" { to = "automatic_upgrade_channel" }
    rename "node_os_channel_upgrade" { to = "node_os_upgrade_channel" }
    ignore "node_os_upgrade_channel" {
      when           = !has(self.node_os_upgrade_channel) && !has(self.node_os_channel_upgrade)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"NodeImage\" turns on the reimaging of nodes. It also hides a value that you write later."
    }
    report "node_os_upgrade_channel" {
      when           = nullable(old) && !ignored(self.node_os_upgrade_channel)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"NodeImage\". If Azure has another value, that turns on the reimaging of nodes: fall back to it with coalesce()."
    }
    set "auto_scaler_profile.skip_nodes_with_local_storage" {
      before_upgrade = true
      value          = true
      fallback       = true
    }
    set "default_node_pool.kubelet_config.cpu_cfs_quota_enabled" {
      before_upgrade = true
      value          = false
      fallback       = true
    }
    set "image_cleaner_interval_hours" {
      before_upgrade = true
      value          = 48
      fallback       = true
    }
    # source: internal/services/containers/kubernetes_cluster_resource.go at 3.117 refuses true for the one, and never sends the other.
    remove "enable_pod_security_policy" "public_network_access_enabled" { when = true }
    rename "default_node_pool.enable_auto_scaling" { to = "default_node_pool.auto_scaling_enabled" }
    rename "default_node_pool.enable_host_encryption" { to = "default_node_pool.host_encryption_enabled" }
    rename "default_node_pool.enable_node_public_ip" { to = "default_node_pool.node_public_ip_enabled" }
    remove "default_node_pool.custom_ca_trust_enabled" {
      when    = old == false
      unknown = "skip"
    }
    remove "default_node_pool.custom_ca_trust_enabled" { unsafe = "This preview switch is gone. If it was on, check which certificates the nodes trust." }
    remove "default_node_pool.message_of_the_day" { unsafe = "New nodes no longer get the message." }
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
    remove "storage_profile.disk_driver_version" {
      when    = old == "v1"
      unknown = "skip"
    }
    remove "storage_profile.disk_driver_version" { unsafe = "The driver version can no longer be chosen." }
    set "network_profile.network_plugin_mode" {
      when      = old == "Overlay"
      unknown   = "skip"
      value     = "overlay"
      overwrite = true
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

  # Only managed Entra ID integration is left. The legacy kind was the default.
  resource "azurerm_kubernetes_cluster" {
    atomic = true

    report "azure_active_directory_role_based_access_control" {
      when    = has(old.managed) ? old.managed == false : has(old.client_app_id)
      unknown = "skip"
      only    = "written"
      message = "Only managed Entra ID integration is left. Migrate the cluster to it, then set managed = true."
    }
    # The block needs one of the two, and an empty tenant_id leaves the one that the cluster has.
    set "azure_active_directory_role_based_access_control.tenant_id" {
      when     = has(item.managed) && nullable(item.admin_group_object_ids)
      value    = ""
      fallback = true
    }
    remove "azure_active_directory_role_based_access_control.managed" {
      when    = old == true
      unknown = "skip"
    }
    remove "azure_active_directory_role_based_access_control.managed" "azure_active_directory_role_based_access_control.client_app_id" "azure_active_directory_role_based_access_control.server_app_id" "azure_active_directory_role_based_access_control.server_app_secret" {
      unsafe = "A cluster that has the legacy integration is migrated by its next update, and that cannot be undone."
    }
  }

  resource "azurerm_kubernetes_cluster_node_pool" {
    rename "enable_auto_scaling" { to = "auto_scaling_enabled" }
    rename "enable_host_encryption" { to = "host_encryption_enabled" }
    rename "enable_node_public_ip" { to = "node_public_ip_enabled" }
    remove "custom_ca_trust_enabled" {
      when    = old == false
      unknown = "skip"
    }
    remove "custom_ca_trust_enabled" { unsafe = "This preview switch is gone. If it was on, check which certificates the nodes trust." }
    remove "message_of_the_day" { unsafe = "New nodes no longer get the message." }
    set "kubelet_config.cpu_cfs_quota_enabled" {
      before_upgrade = true
      value          = false
      fallback       = true
    }
  }

  # source: internal/services/containers/kubernetes_cluster_data_source.go sets the new name from the same field.
  data "azurerm_kubernetes_cluster" {
    redirect "agent_pool_profile.enable_auto_scaling" { to = "agent_pool_profile.auto_scaling_enabled" }
    redirect "agent_pool_profile.enable_node_public_ip" { to = "agent_pool_profile.node_public_ip_enabled" }
  }

  # source: internal/services/containers/kubernetes_cluster_node_pool_data_source.go sets the new name from the same field.
  data "azurerm_kubernetes_cluster_node_pool" {
    redirect "enable_auto_scaling" { to = "auto_scaling_enabled" }
    redirect "enable_node_public_ip" { to = "node_public_ip_enabled" }
  }

  resource "azurerm_container_app" {
    report "ingress.custom_domain" {
      only    = "written"
      message = "This is now read-only. Import each domain as an azurerm_container_app_custom_domain."
    }
  }

  # source: internal/services/containerapps/container_app_job_resource.go takes the same blocks under the new names.
  resource "azurerm_container_app_job" {
    rename "secrets" { to = "secret" }
    rename "registries" { to = "registry" }
  }

  resource "azurerm_container_group" {
    remove "container.gpu" "container.gpu_limit" { unsafe = "Azure has retired these GPUs. A group that is created again gets none." }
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
    atomic = true

    # The block alone now turns it on.
    remove "encryption" {
      when    = has(old.enabled) && tobool(old.enabled) != true
      unknown = "dynamic"
    }
    remove "encryption.enabled" {
      when    = is_block(self.encryption) || tobool(old) == true
      unknown = "skip"
    }
    report "encryption.enabled" {
      only    = "written"
      message = "The element alone now turns encryption on. Delete enabled, and make the list empty wherever it was not true."
    }
  }

  resource "azurerm_container_registry" {
    report "encryption" {
      when           = is_block(old) && !had("encryption.enabled")
      only           = "written"
      before_upgrade = true
      message        = "The block alone now turns encryption on, where version 3 also needed `enabled`. If the registry is not encrypted, remove the block. If it is, keep it: on version 3 write `enabled = true`, and after this upgrade has removed that, run `terraform init -upgrade`."
    }
    report "encryption" {
      when           = !has(self.encryption)
      only           = "indexed"
      before_upgrade = true
      message        = "The list is now empty while encryption is off. Read it with `one()` and a splat."
    }

    # Seven days was the default.
    rename "retention_policy.enabled" {
      when  = tobool(old) == true && !has(item.days)
      to    = "retention_policy_in_days"
      value = 7
    }
    rename "retention_policy.days" {
      when       = tobool(item.enabled) == true
      to         = "retention_policy_in_days"
      value      = nullable(old) ? coalesce(old, 7) : old
      references = "follow"
    }
    remove "retention_policy" { when = has(self.retention_policy_in_days) || tobool(old.enabled) != true }
    rename "trust_policy.enabled" { to = "trust_policy_enabled" }
    remove "network_rule_set.virtual_network" { unsafe = "Subnet rules are gone. Those subnets lose access unless they get a private endpoint." }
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
    set "ip_range_filter" {
      when           = !literal(old) && length(setintersection(origins(old), ["compact", "split"])) == 0
      before_upgrade = true
      impact         = "blocking"
      value          = compact(split(",", nullable(old) ? (old == null ? "" : old) : old))
      overwrite      = true
    }
    report "connection_strings" {
      message = "Read primary_sql_connection_string, primary_mongodb_connection_string or their secondary and readonly forms."
    }
    ignore "minimal_tls_version" {
      when           = !has(self.minimal_tls_version)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"Tls12\" changes it. It also hides a value that you write later."
    }
    report "minimal_tls_version" {
      when           = nullable(old) && !ignored(self.minimal_tls_version)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"Tls12\". If Azure has another value, that changes it: fall back to it with coalesce()."
    }
  }

  # source: internal/services/cosmos/cosmosdb_account_data_source.go sets the new name from the same field.
  data "azurerm_cosmosdb_account" {
    redirect "enable_automatic_failover" { to = "automatic_failover_enabled" }
    redirect "enable_free_tier" { to = "free_tier_enabled" }
    redirect "enable_multiple_write_locations" { to = "multiple_write_locations_enabled" }
  }

  resource "azurerm_cosmosdb_cassandra_datacenter" {
    ignore "sku_name" {
      when           = !has(self.sku_name)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"Standard_E16s_v5\" resizes the nodes. It also hides a value that you write later."
    }
    report "sku_name" {
      when           = nullable(old) && !ignored(self.sku_name)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"Standard_E16s_v5\". If Azure has another value, that resizes the nodes: fall back to it with coalesce()."
    }
  }

  resource "azurerm_cosmosdb_sql_container" {
    rename "partition_key_path" {
      to    = "partition_key_paths"
      value = [old]
    }
  }

  resource "azurerm_mssql_server_security_alert_policy" {
    report {
      when    = has(self.storage_endpoint) != has(self.storage_account_access_key)
      message = "storage_endpoint and storage_account_access_key now go together. Set both, or neither."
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
    ignore "redis_version" {
      when           = !has(self.redis_version)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"6\" changes it. It also hides a value that you write later."
    }
    report "redis_version" {
      when           = nullable(old) && !ignored(self.redis_version)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"6\". If Azure has another value, that changes it: fall back to it with coalesce()."
    }
    set "redis_configuration.data_persistence_authentication_method" {
      when           = has(item.rdb_storage_connection_string) || has(item.aof_storage_connection_string_0)
      before_upgrade = true
      value          = "SAS"
      fallback       = true
    }
  }

  # source: internal/services/redis/redis_cache_data_source.go sets the new name from the same field.
  data "azurerm_redis_cache" {
    redirect "enable_non_ssl_port" { to = "non_ssl_port_enabled" }
    redirect "redis_configuration.enable_authentication" { to = "redis_configuration.authentication_enabled" }
  }

  resource "azurerm_redis_enterprise_database" {
    # cluster_id includes it.
    remove "resource_group_name" { when = true }
  }

  data "azurerm_redis_enterprise_database" {
    # source: internal/services/redisenterprise/redis_enterprise_database_data_source.go takes the group from cluster_id.
    remove "resource_group_name" { when = true }
  }

  resource "azurerm_analysis_services_server" {
    rename "enable_power_bi_service" { to = "power_bi_service_enabled" }
    # Firewall rules now need it to be written.
    set "power_bi_service_enabled" {
      when     = has(self.ipv4_firewall_rule) && !has(self.enable_power_bi_service)
      value    = false
      fallback = true
    }
  }

  resource "azurerm_databricks_workspace" {
    ignore "network_security_group_rules_required" {
      when           = has(self.custom_parameters.virtual_network_id) && !has(self.network_security_group_rules_required)
      before_upgrade = true
      unsafe         = "Keeps the value that Azure chose, which would now be cleared. It also hides a value that you write later."
    }
    ignore "custom_parameters[0].no_public_ip" {
      when           = has(self.custom_parameters) && !has(self.custom_parameters.no_public_ip)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of true changes it. It also hides a value that you write later."
    }
    report "custom_parameters.no_public_ip" {
      when           = nullable(old) && !ignored(self.custom_parameters[0].no_public_ip)
      only           = "written"
      before_upgrade = true
      message        = "Null now means true. If Azure has another value, that changes it: fall back to it with coalesce()."
    }
  }

  resource "azurerm_data_factory_integration_runtime_azure" {
    ignore "cleanup_enabled" {
      when           = !has(self.cleanup_enabled)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of true changes it. It also hides a value that you write later."
    }
    report "cleanup_enabled" {
      when           = nullable(old) && !ignored(self.cleanup_enabled)
      only           = "written"
      before_upgrade = true
      message        = "Null now means true. If Azure has another value, that changes it: fall back to it with coalesce()."
    }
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
    rename "language_extensions" {
      when     = !is_block(old)
      to       = "language_extension"
      for_each = old
      content {
        name  = each.value == "R" ? "R" : "PYTHON"
        image = each.value == "R" ? "R" : each.value == "PYTHON" ? "Python3_6_5" : "Python3_10_8"
      }
    }
  }

  resource "azurerm_stream_analytics_job" {
    ignore "data_locale" {
      when           = !has(self.data_locale)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"en-US\" changes it. It also hides a value that you write later."
    }
    report "data_locale" {
      when           = nullable(old) && !ignored(self.data_locale)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"en-US\". If Azure has another value, that changes it: fall back to it with coalesce()."
    }
  }

  resource "azurerm_synapse_spark_pool" {
    report {
      when    = !has(self.spark_version)
      message = "spark_version is now required, and the old default, 2.4, is retired. Choose a version."
    }
    report "spark_version" {
      when    = contains(["2.4", "3.1"], tostring(old))
      unknown = "skip"
      only    = "written"
      message = "This version is retired. Move the pool to a later one."
    }
  }

  resource "azurerm_synapse_sql_pool" {
    # Now required; this was the default.
    set "storage_account_type" {
      value    = "GRS"
      fallback = true
    }
  }

  resource "azurerm_synapse_sql_pool_vulnerability_assessment" "azurerm_synapse_workspace_vulnerability_assessment" {
    set "recurring_scans.email_subscription_admins_enabled" {
      before_upgrade = true
      value          = false
      fallback       = true
    }
  }

  resource "azurerm_synapse_workspace" {
    # source: internal/services/synapse/synapse_workspace_aad_admin_resource.go has this ID and these arguments.
    extract "aad_admin" {
      to     = "azurerm_synapse_workspace_aad_admin"
      link   = { synapse_workspace_id = source.id }
      import = "${source.id}/administrators/activeDirectory"
      upsert = true

      rename "aad_admin.login" { to = "login" }
      rename "aad_admin.object_id" { to = "object_id" }
      rename "aad_admin.tenant_id" { to = "tenant_id" }
    }
    # source: internal/services/synapse/synapse_workspace_sql_aad_admin_resource.go has this ID and these arguments.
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
    ignore "minimum_tls_version" {
      when           = !has(self.minimum_tls_version)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"1.2\" changes it. It also hides a value that you write later."
    }
    report "minimum_tls_version" {
      when           = nullable(old) && !ignored(self.minimum_tls_version)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"1.2\". If Azure has another value, that changes it: fall back to it with coalesce()."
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

  resource "azurerm_iothub" {
    ignore "event_hub_partition_count" {
      when           = !has(self.event_hub_partition_count)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of 4 changes it. It also hides a value that you write later."
    }
    report "event_hub_partition_count" {
      when           = nullable(old) && !ignored(self.event_hub_partition_count)
      only           = "written"
      before_upgrade = true
      message        = "Null now means 4. If Azure has another value, that changes it: fall back to it with coalesce()."
    }
    ignore "event_hub_retention_in_days" {
      when           = !has(self.event_hub_retention_in_days)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of 1 changes it. It also hides a value that you write later."
    }
    report "event_hub_retention_in_days" {
      when           = nullable(old) && !ignored(self.event_hub_retention_in_days)
      only           = "written"
      before_upgrade = true
      message        = "Null now means 1. If Azure has another value, that changes it: fall back to it with coalesce()."
    }
    ignore "fallback_route[0].enabled" {
      when           = has(self.fallback_route) && !has(self.fallback_route.enabled)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of true changes it. It also hides a value that you write later."
    }
    report "fallback_route.enabled" {
      when           = nullable(old) && !ignored(self.fallback_route[0].enabled)
      only           = "written"
      before_upgrade = true
      message        = "Null now means true. If Azure has another value, that changes it: fall back to it with coalesce()."
    }
    ignore "min_tls_version" {
      when           = !has(self.min_tls_version)
      before_upgrade = true
      unsafe         = "Keeps the hub, which the new default of \"1.2\" would replace. It also hides a value that you write later."
    }
    report "min_tls_version" {
      when           = nullable(old) && !ignored(self.min_tls_version)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"1.2\", which replaces a hub that was created without it. Add it to ignore_changes."
    }
  }

  resource "azurerm_iotcentral_application" {
    ignore "template" {
      when           = !has(self.template)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"iotc-pnp-preview@1.0.0\" replaces the resource. It also hides a value that you write later."
    }
    report "template" {
      when           = nullable(old) && !ignored(self.template)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"iotc-pnp-preview@1.0.0\". If Azure has another value, that replaces the resource: fall back to it with coalesce()."
    }
  }

  resource "azurerm_digital_twins_time_series_database_connection" {
    ignore "kusto_table_name" {
      when           = !has(self.kusto_table_name)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"AdtPropertyEvents\" replaces the resource. It also hides a value that you write later."
    }
    report "kusto_table_name" {
      when           = nullable(old) && !ignored(self.kusto_table_name)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"AdtPropertyEvents\". If Azure has another value, that replaces the resource: fall back to it with coalesce()."
    }
  }

  # Monitoring and security

  # A setting cannot mix the old blocks with the new, so each kind moves as a whole.
  resource "azurerm_monitor_diagnostic_setting" "azurerm_monitor_aad_diagnostic_setting" {
    atomic = true

    remove "log" {
      when    = tobool(old.enabled) == false
      unknown = "dynamic"
    }
    remove "log.enabled" { when = true }
    rename "log" { to = "enabled_log" }
  }

  # source: internal/services/monitor/monitor_diagnostic_categories_data_source.go sets the new name from the same field.
  data "azurerm_monitor_diagnostic_categories" {
    redirect "logs" { to = "log_category_types" }
  }

  resource "azurerm_monitor_action_group" {
    atomic = true

    report "event_hub_receiver.event_hub_id" {
      when    = has(item.event_hub_name) || has(item.event_hub_namespace) || has(item.subscription_id)
      only    = "written"
      message = "Give it as event_hub_namespace, event_hub_name and subscription_id, which are written here too."
    }
    set "event_hub_receiver.subscription_id" {
      when  = has(item.event_hub_id)
      value = split("/", item.event_hub_id)[2]
    }
    set "event_hub_receiver.event_hub_namespace" {
      when  = has(item.event_hub_id)
      value = split("/", item.event_hub_id)[8]
    }
    rename "event_hub_receiver.event_hub_id" {
      to    = "event_hub_receiver.event_hub_name"
      value = split("/", old)[10]
    }
  }

  resource "azurerm_monitor_activity_log_alert" {
    # Now required; 3.x used global.
    set "location" {
      value    = "global"
      fallback = true
    }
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
    ignore "daily_data_cap_in_gb" {
      when           = !has(self.daily_data_cap_in_gb)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of 100 changes it. It also hides a value that you write later."
    }
    report "daily_data_cap_in_gb" {
      when           = nullable(old) && !ignored(self.daily_data_cap_in_gb)
      only           = "written"
      before_upgrade = true
      message        = "Null now means 100. If Azure has another value, that changes it: fall back to it with coalesce()."
    }
  }

  resource "azurerm_log_analytics_cluster" {
    set "size_gb" {
      before_upgrade = true
      value          = 1000
      fallback       = true
    }
  }

  resource "azurerm_log_analytics_linked_storage_account" {
    report "data_source_type" {
      when    = !contains(["CustomLogs", "AzureWatson", "Query", "Alerts", "Ingestion"], old)
      unknown = "skip"
      only    = "written"
      message = "Case now matters: write CustomLogs, AzureWatson, Query, Alerts or Ingestion, and check the plan for a replacement."
    }
  }

  resource "azurerm_log_analytics_workspace" {
    report "sku" {
      when    = old == "Free"
      unknown = "skip"
      only    = "written"
      message = "The Free tier is no longer accepted. Choose a paid one."
    }
    report "retention_in_days" {
      when    = tonumber(old) == 7
      unknown = "skip"
      only    = "written"
      message = "The least is now 30 days."
    }
  }

  resource "azurerm_dashboard_grafana" {
    report {
      when    = !has(self.grafana_major_version)
      message = "grafana_major_version is now required. Set the version that the instance runs."
    }
    report "grafana_major_version" {
      when    = contains(["9", "10"], tostring(old))
      unknown = "skip"
      only    = "written"
      message = "Only versions 11 and 12 are accepted. Upgrade the instance."
    }
  }

  resource "azurerm_elastic_cloud_elasticsearch" {
    ignore "logs" {
      when           = !has(self.logs)
      before_upgrade = true
      unsafe         = "Keeps the value that Azure chose, which would now be cleared. It also hides a value that you write later."
    }
    report "logs" {
      when           = nullable(old) && !ignored(self.logs)
      only           = "written"
      before_upgrade = true
      message        = "Null now clears the value that Azure chose. Fall back to that value with coalesce()."
    }
  }

  resource "azurerm_key_vault_managed_hardware_security_module_role_assignment" {
    report "vault_base_url" {
      message = "Set managed_hsm_id to the ID of the HSM, and check the plan for a replacement."
    }
  }

  resource "azurerm_attestation_provider" {
    report "policy" {
      message = "Use open_enclave_policy_base64, sgx_enclave_policy_base64, tpm_policy_base64 or sev_snp_policy_base64."
    }
  }

  resource "azurerm_security_center_contact" {
    # Now required; this was the default.
    set "name" {
      value    = "default1"
      fallback = true
    }
  }

  resource "azurerm_sentinel_alert_rule_scheduled" {
    rename "incident_configuration" { to = "incident" }
    rename "incident.create_incident" { to = "incident.create_incident_enabled" }
    rename "incident.grouping.group_by_alert_details" { to = "incident.grouping.by_alert_details" }
    rename "incident.grouping.group_by_custom_details" { to = "incident.grouping.by_custom_details" }
    rename "incident.grouping.group_by_entities" { to = "incident.grouping.by_entities" }
  }

  resource "azurerm_sentinel_alert_rule_ms_security_incident" {
    report {
      when           = nullable(self.display_name_filter) && !ignored(self.display_name_filter)
      before_upgrade = true
      impact         = "info"
      message        = "Leaving out display_name_filter now clears it. If it was set outside Terraform, write it or add it to ignore_changes."
    }
  }

  resource "azurerm_sentinel_alert_rule_nrt" {
    report {
      when    = !has(self.event_grouping)
      message = "An event_grouping block is now required. Set what the rule has now."
    }
  }

  resource "azurerm_sentinel_automation_rule" {
    atomic = true

    # The provider turned each value into a string, and jsonencode does not.
    collect "condition" {}
    rename "condition" {
      when    = length(old) > 0
      unknown = "skip"
      to      = "condition_json"
      value   = jsonencode([for test in old : { conditionType = "Property", conditionProperties = { operator = test.operator, propertyName = test.property, propertyValues = [for value in test.values : tostring(value)] } }])
    }
    # With no condition, it must be null and not "[]".
    rename "condition" {
      to    = "condition_json"
      value = length(old) == 0 ? null : jsonencode([for test in old : { conditionType = "Property", conditionProperties = { operator = test.operator, propertyName = test.property, propertyValues = [for value in test.values : tostring(value)] } }])
    }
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

  resource "azurerm_cdn_endpoint" {
    ignore "content_types_to_compress" {
      when           = !has(self.content_types_to_compress)
      before_upgrade = true
      unsafe         = "Keeps the value that Azure chose, which would now be cleared. It also hides a value that you write later."
    }
    report "content_types_to_compress" {
      when           = nullable(old) && !ignored(self.content_types_to_compress)
      only           = "written"
      before_upgrade = true
      message        = "Null now clears the value that Azure chose. Fall back to that value with coalesce()."
    }
  }

  resource "azurerm_cdn_endpoint_custom_domain" {
    report "user_managed_https.key_vault_certificate_id" {
      message = "Set key_vault_secret_id to the certificate's secret_id or versionless_secret_id."
    }
  }

  resource "azurerm_cdn_frontdoor_origin_group" {
    report "health_probe.interval_in_seconds" {
      when    = old > 255
      unknown = "skip"
      only    = "written"
      message = "The most is now 255 seconds."
    }
  }

  resource "azurerm_cdn_frontdoor_origin" {
    # Despite its name, it switched the origin itself.
    rename "health_probes_enabled" { to = "enabled" }
  }

  resource "azurerm_firewall_policy" {
    ignore "sku" {
      when           = !has(self.sku)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"Standard\" replaces the resource. It also hides a value that you write later."
    }
    report "sku" {
      when           = nullable(old) && !ignored(self.sku)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"Standard\". If Azure has another value, that replaces the resource: fall back to it with coalesce()."
    }
  }

  resource "azurerm_lb" "azurerm_public_ip" {
    set "sku" {
      before_upgrade = true
      value          = "Basic"
      fallback       = true
      unsafe         = "Keeps the 3.x default, where \"Standard\" would replace the resource. Azure creates no new Basic ones."
    }
  }

  resource "azurerm_network_connection_monitor" {
    report {
      when           = nullable(self.output_workspace_resource_ids) && !ignored(self.output_workspace_resource_ids)
      before_upgrade = true
      impact         = "info"
      message        = "Leaving out output_workspace_resource_ids now clears it. If it was set outside Terraform, write it or add it to ignore_changes."
    }
  }

  resource "azurerm_network_interface" {
    rename "enable_accelerated_networking" { to = "accelerated_networking_enabled" }
    rename "enable_ip_forwarding" { to = "ip_forwarding_enabled" }
  }

  # source: internal/services/network/network_interface_data_source.go sets the new name from the same field.
  data "azurerm_network_interface" {
    redirect "enable_accelerated_networking" { to = "accelerated_networking_enabled" }
    redirect "enable_ip_forwarding" { to = "ip_forwarding_enabled" }
  }

  resource "azurerm_network_watcher_flow_log" {
    ignore "version" {
      when           = !has(self.version)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of 1 changes it. It also hides a value that you write later."
    }
    report "version" {
      when           = nullable(old) && !ignored(self.version)
      only           = "written"
      before_upgrade = true
      message        = "Null now means 1. If Azure has another value, that changes it: fall back to it with coalesce()."
    }
  }

  resource "azurerm_nginx_deployment" {
    report "configuration" { message = "Import it as an azurerm_nginx_configuration." }
    set "capacity" {
      when           = !has(self.auto_scale_profile)
      before_upgrade = true
      value          = 20
      fallback       = true
      unsafe         = "Keeps the 3.x default. Wrong for a SKU that does not scale."
    }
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
      fallback       = true
      unsafe         = "Keeps what 3.x gave new subnets; 4.x turns the policies off. Wrong for a subnet created elsewhere or under 4.x."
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
    report "subnet.name" {
      when           = !has(item.route_table_id) && !has(item.service_endpoints) && !has(item.delegation) && !ignored(self.subnet)
      only           = "written"
      before_upgrade = true
      message        = "An inline subnet now clears the route table, service endpoints and delegation that it does not write, and turns private endpoint policies off. Write route_table_id, service_endpoints and delegation as Azure has them; service_endpoints = [] says that there are none."
    }
  }

  data "azurerm_virtual_network_gateway" {
    report "enable_bgp" { message = "Keep this until version 5: in 4.74, bgp_enabled is always null." }
  }

  resource "azurerm_vpn_gateway" {
    ignore "routing_preference" {
      when           = !has(self.routing_preference)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"Microsoft Network\" replaces the resource. It also hides a value that you write later."
    }
    report "routing_preference" {
      when           = nullable(old) && !ignored(self.routing_preference)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"Microsoft Network\". If Azure has another value, that replaces the resource: fall back to it with coalesce()."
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
      fallback       = true
    }
  }

  # source: internal/services/storage/storage_account_data_source.go sets the new name from the same field.
  data "azurerm_storage_account" {
    redirect "enable_https_traffic_only" { to = "https_traffic_only_enabled" }
  }

  # Unlike a queue or a share, it has no url to read in place of id until version 5.
  resource "azurerm_storage_container" {
    atomic = true

    report "id" {
      when    = has(self.storage_account_name)
      only    = "read"
      impact  = "deprecated"
      message = "Moving to storage_account_id changes id from a URL to a Resource Manager ID. Leave it to azurerm-5, which reads url here."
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

  resource "azurerm_storage_container" {
    report "resource_manager_id" {
      message = "Read id, but only once storage_account_id has been applied: until then id is a URL."
    }
  }

  resource "azurerm_storage_share_directory" {
    atomic = true

    rename "share_name" {
      when   = owner(old, "azurerm_storage_share.name") != null
      to     = "storage_share_url"
      value  = owner(old, "azurerm_storage_share.name").url
      unsafe = "Assumes that storage_account_name names this share's account. If not, the directory is replaced."
    }
    rename "share_name" {
      to     = "storage_share_url"
      value  = "https://${self.storage_account_name}.file.core.windows.net/${old}"
      unsafe = "Assumes a standard endpoint in Azure's public cloud. If the account has another, the directory is replaced."
    }
    remove "storage_account_name" { when = true }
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
    # source: internal/services/storage/storage_table_entity_data_source.go and its plural twin take the account from storage_table_id.
    remove "storage_account_name" { when = has(self.storage_table_id) && !has(self.table_name) }
    report "table_name" {
      when    = owner(old, "azurerm_storage_table.name") == null
      only    = "written"
      message = "Use storage_table_id in place of table_name and storage_account_name."
    }
  }

  resource "azurerm_netapp_volume" {
    ignore "snapshot_directory_visible" {
      when           = !has(self.snapshot_directory_visible)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of true changes it. It also hides a value that you write later."
    }
    report "snapshot_directory_visible" {
      when           = nullable(old) && !ignored(self.snapshot_directory_visible)
      only           = "written"
      before_upgrade = true
      message        = "Null now means true. If Azure has another value, that changes it: fall back to it with coalesce()."
    }
  }

  resource "azurerm_data_protection_backup_policy_blob_storage" {
    rename "retention_duration" { to = "operational_default_retention_duration" }
  }

  resource "azurerm_data_protection_backup_vault" {
    report "datastore_type" {
      when    = old == "SnapshotStore"
      unknown = "skip"
      only    = "written"
      message = "This is now called OperationalStore. Write that, and check the plan for a replacement."
    }
  }

  resource "azurerm_backup_protected_vm" {
    report "protection_state" {
      when    = contains(["Invalid", "IRPending", "ProtectionError", "ProtectionPaused"], old)
      unknown = "skip"
      only    = "written"
      message = "Only Protected, BackupsSuspended and ProtectionStopped are accepted."
    }
  }

  resource "azurerm_recovery_services_vault_resource_guard_association" {
    remove "name" { when = old == "VaultProxy" }
  }

  resource "azurerm_site_recovery_protection_container_mapping" {
    ignore "automatic_update[0].authentication_type" {
      when           = has(self.automatic_update) && !has(self.automatic_update.authentication_type)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"SystemAssignedIdentity\" changes it. It also hides a value that you write later."
    }
    report "automatic_update.authentication_type" {
      when           = nullable(old) && !ignored(self.automatic_update[0].authentication_type)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"SystemAssignedIdentity\". If Azure has another value, that changes it: fall back to it with coalesce()."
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

  resource "azurerm_consumption_budget_management_group" "azurerm_consumption_budget_resource_group" "azurerm_consumption_budget_subscription" {
    remove "filter" {
      when   = has(old.not) && !has(old.dimension) && !has(old.tag)
      unsafe = "Azure no longer supports exclusions, so the budget counts those costs too."
    }
    remove "filter.not" {
      when   = has(item.dimension) || has(item.tag)
      unsafe = "Azure no longer supports exclusions, so the budget counts those costs too."
    }
  }

  resource "azurerm_dev_test_lab" {
    remove "storage_type" { unsafe = "Drops a setting that has no successor." }
  }

  resource "azurerm_machine_learning_compute_cluster" {
    ignore "ssh_public_access_enabled" {
      when           = !has(self.ssh_public_access_enabled)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of false replaces the resource. It also hides a value that you write later."
    }
    report "ssh_public_access_enabled" {
      when           = nullable(old) && !ignored(self.ssh_public_access_enabled)
      only           = "written"
      before_upgrade = true
      message        = "Null now means false. If Azure has another value, that replaces the resource: fall back to it with coalesce()."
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
    ignore "public_network_access_enabled" {
      when           = !has(self.public_network_access_enabled)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of true changes it. It also hides a value that you write later."
    }
    report "public_network_access_enabled" {
      when           = nullable(old) && !ignored(self.public_network_access_enabled)
      only           = "written"
      before_upgrade = true
      message        = "Null now means true. If Azure has another value, that changes it: fall back to it with coalesce()."
    }
  }

  resource "azurerm_managed_application" {
    report "parameters" { message = "Use parameter_values: JSON in which each parameter is { value = ... }." }
  }

  resource "azurerm_maps_account" {
    # Now required; 3.x used global.
    set "location" {
      value    = "global"
      fallback = true
    }
  }

  resource "azurerm_management_group_policy_remediation" "azurerm_resource_group_policy_remediation" "azurerm_resource_policy_remediation" "azurerm_subscription_policy_remediation" {
    report "policy_definition_id" {
      message = "Delete this, or set policy_definition_reference_id to the policy's reference name in its initiative, not to its ID."
    }
  }

  resource "azurerm_spring_cloud_gateway_route_config" {
    # Now required; this was the default.
    set "protocol" {
      value    = "HTTP"
      fallback = true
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
    # source: internal/services/eventgrid/eventgrid_domain_data_source.go and the other three only ever set it.
    remove "tags" {
      when       = true
      references = "keep"
    }
  }

  # Whole types. The provider cannot move state between types, so none is a retype.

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

  resource "azurerm_security_center_server_vulnerability_assessment" {
    report {
      message = "This type is gone. Import it as azurerm_security_center_server_vulnerability_assessment_virtual_machine, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_template_deployment" {
    report {
      message = "This type is gone. Import it as azurerm_resource_group_template_deployment, and take the old one out of state without destroying it."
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

  resource "azurerm_restore_point_collection" {
    report {
      message = "This type is deprecated. Import it as azurerm_virtual_machine_restore_point_collection, and take the old one out of state without destroying it."
    }
  }

  include "./parts/azurerm-deprecated-in-4.hcl" {}
}
