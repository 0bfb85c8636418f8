# What azurerm 4.74 deprecates. `azurerm-4` takes these steps early, and `azurerm-5` because most of it is then gone.
codemod "azurerm-deprecated-in-4" {
  # source: internal/provider/provider.go takes true as "none", and false as leaving the default, "legacy".
  provider "azurerm" {
    remove "skip_provider_registration" { when = has(self.resource_provider_registrations) && old == false }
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
  }

  resource "azurerm_api_management_custom_domain" {
    rename "developer_portal.key_vault_id" { to = "developer_portal.key_vault_certificate_id" }
    rename "gateway.key_vault_id" { to = "gateway.key_vault_certificate_id" }
    rename "management.key_vault_id" { to = "management.key_vault_certificate_id" }
    rename "portal.key_vault_id" { to = "portal.key_vault_certificate_id" }
    rename "scm.key_vault_id" { to = "scm.key_vault_certificate_id" }
  }

  # App Service

  resource "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    report "site_config.application_stack.java_container" {
      message = "Use tomcat_version or java_embedded_server_enabled, and delete java_container_version too."
    }
  }

  resource "azurerm_logic_app_standard" {
    rename "site_config.public_network_access_enabled" {
      to     = "public_network_access"
      value  = old ? "Enabled" : "Disabled"
      unsafe = "Plans an in-place update."
    }
  }

  # Compute

  resource "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" {
    # source: internal/services/compute/linux_virtual_machine_resource.go and its Windows twin compute it, and never send it.
    remove "vm_agent_platform_updates_enabled" {
      when       = true
      references = "keep"
    }
  }

  resource "azurerm_batch_pool" {
    report "certificate" { message = "Azure has retired Batch certificates. Have the nodes fetch them from a key vault, with its VM extension." }
  }

  resource "azurerm_windows_virtual_machine" {
    rename "enable_automatic_updates" { to = "automatic_updates_enabled" }
  }

  # Containers

  resource "azurerm_kubernetes_cluster" {
    rename "default_node_pool.kubelet_config.container_log_max_line" {
      to = "default_node_pool.kubelet_config.container_log_max_files"
    }
    rename "default_node_pool.linux_os_config.transparent_huge_page_enabled" {
      to = "default_node_pool.linux_os_config.transparent_huge_page"
    }
  }

  resource "azurerm_kubernetes_cluster_node_pool" {
    rename "kubelet_config.container_log_max_line" { to = "kubelet_config.container_log_max_files" }
    rename "linux_os_config.transparent_huge_page_enabled" { to = "linux_os_config.transparent_huge_page" }
  }

  resource "azurerm_kubernetes_fleet_manager" {
    report "hub_profile" {
      message = "This is no longer sent to Azure, but deleting it replaces the fleet. Leave it, or take the fleet out of state and import it without it."
    }
  }

  resource "azurerm_container_group" {
    # source: internal/services/containers/container_group_resource.go never reads it.
    remove "network_profile_id" { when = true }
  }

  # Databases, caches and analytics

  resource "azurerm_mssql_managed_database" {
    # source: internal/services/mssqlmanagedinstance/mssql_managed_database_resource.go never sends it.
    remove "long_term_retention_policy.immutable_backups_enabled" { when = true }
  }

  resource "azurerm_mssql_virtual_machine" {
    # Backups are encrypted whenever there is a password, and 3.x refused any other pair.
    remove "auto_backup.encryption_enabled" { when = true }
  }

  resource "azurerm_data_factory_linked_service_azure_blob_storage" {
    rename "key_vault_sas_token" { to = "sas_token_linked_key_vault_key" }
  }

  resource "azurerm_data_factory_linked_service_azure_databricks" {
    rename "msi_work_space_resource_id" { to = "msi_workspace_id" }
  }

  resource "azurerm_kusto_cluster" {
    # source: internal/services/kusto/kusto_cluster_resource.go reads the same blocks into both names.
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

  # Messaging and IoT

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
    rename "namespace_name" {
      when       = owner(old, "azurerm_eventhub_namespace.name") == null && owner(self.resource_group_name, "azurerm_resource_group.name") != null
      to         = "namespace_id"
      value      = "${owner(self.resource_group_name, "azurerm_resource_group.name").id}/providers/Microsoft.EventHub/namespaces/${old}"
      references = "keep"
      unsafe     = "Assumes that the resource group's block is for this subscription."
    }
    report "namespace_name" {
      when    = owner(old, "azurerm_eventhub_namespace.name") == null && owner(self.resource_group_name, "azurerm_resource_group.name") == null
      only    = "written"
      message = "Use namespace_id in place of namespace_name and resource_group_name."
    }
  }

  # source: internal/services/servicebus/servicebus_queue_data_source.go and the other three take both names from namespace_id.
  data "azurerm_servicebus_queue" "azurerm_servicebus_topic" "azurerm_servicebus_namespace_authorization_rule" "azurerm_servicebus_namespace_disaster_recovery_config" {
    rename "namespace_name" {
      when  = owner(old, "azurerm_servicebus_namespace.name") != null
      to    = "namespace_id"
      value = owner(old, "azurerm_servicebus_namespace.name").id
    }
    remove "resource_group_name" { when = has(self.namespace_id) && !has(self.namespace_name) }
    report "namespace_name" { message = "Use namespace_id in place of namespace_name and resource_group_name." }
  }

  # source: internal/services/servicebus/servicebus_subscription_data_source.go takes all three names from topic_id.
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

  # Monitoring and security

  resource "azurerm_monitor_diagnostic_setting" "azurerm_monitor_aad_diagnostic_setting" {
    remove "enabled_log.retention_policy" {
      when    = old.enabled == false
      unknown = "skip"
    }
    remove "enabled_log.retention_policy" { unsafe = "Drops log retention. Set it in an azurerm_storage_management_policy." }
  }

  resource "azurerm_monitor_diagnostic_setting" {
    atomic = true

    remove "metric" {
      when    = tobool(old.enabled) == false
      unknown = "dynamic"
    }
    remove "metric.enabled" { when = true }
    remove "metric.retention_policy" {
      when    = old.enabled == false
      unknown = "skip"
    }
    remove "metric.retention_policy" { unsafe = "Drops log retention. Set it in an azurerm_storage_management_policy." }
    rename "metric" { to = "enabled_metric" }
  }

  resource "azurerm_log_analytics_workspace" {
    rename "local_authentication_disabled" {
      to    = "local_authentication_enabled"
      value = !old
    }
  }

  resource "azurerm_datadog_monitor_sso_configuration" {
    rename "single_sign_on_enabled" { to = "single_sign_on" }
  }

  resource "azurerm_key_vault" {
    rename "enable_rbac_authorization" { to = "rbac_authorization_enabled" }
    # source: internal/services/keyvault/key_vault_certificate_contacts_resource.go has this ID and the same blocks.
    extract "contact" {
      to     = "azurerm_key_vault_certificate_contacts"
      link   = { key_vault_id = source.id }
      import = "${source.vault_uri}certificates/contacts"
    }
  }

  # source: internal/services/keyvault/key_vault_data_source.go sets the new name from the same field.
  data "azurerm_key_vault" {
    redirect "enable_rbac_authorization" { to = "rbac_authorization_enabled" }
  }

  resource "azurerm_federated_identity_credential" {
    rename "parent_id" { to = "user_assigned_identity_id" }
    # The identity's ID includes it.
    remove "resource_group_name" { when = true }
  }

  resource "azurerm_sentinel_alert_rule_fusion" {
    remove "name" { when = old == "BuiltInFusion" }
    report "name" {
      only    = "written"
      message = "Deprecated, but deleting any name except \"BuiltInFusion\" may replace the rule. Check the plan."
    }
  }

  # Networking

  resource "azurerm_application_gateway" {
    rename "enable_http2" { to = "http2_enabled" }
    rename "ssl_profile.verify_client_cert_issuer_dn" { to = "ssl_profile.verify_client_certificate_issuer_dn" }
  }

  resource "azurerm_cdn_frontdoor_custom_domain" {
    rename "tls.minimum_tls_version" { to = "tls.minimum_version" }
  }

  resource "azurerm_express_route_connection" {
    rename "enable_internet_security" { to = "internet_security_enabled" }
    # source: internal/services/network/express_route_connection_resource.go never sends it.
    remove "private_link_fast_path_enabled" {
      when    = old == false
      unknown = "skip"
    }
    remove "private_link_fast_path_enabled" { unsafe = "This connection type no longer supports it." }
  }

  resource "azurerm_lb_nat_rule" "azurerm_lb_rule" {
    rename "enable_floating_ip" { to = "floating_ip_enabled" }
    rename "enable_tcp_reset" { to = "tcp_reset_enabled" }
  }

  resource "azurerm_lb_outbound_rule" {
    rename "enable_tcp_reset" { to = "tcp_reset_enabled" }
  }

  # source: internal/services/loadbalancer/lb_rule_data_source.go sets the new name from the same field.
  data "azurerm_lb_rule" {
    redirect "enable_floating_ip" { to = "floating_ip_enabled" }
    redirect "enable_tcp_reset" { to = "tcp_reset_enabled" }
  }

  resource "azurerm_network_watcher_flow_log" {
    # source: internal/services/network/network_watcher_flow_log_resource.go reads the same ID into both names.
    rename "network_security_group_id" { to = "target_resource_id" }
  }

  resource "azurerm_nginx_deployment" {
    remove "diagnose_support_enabled" { unsafe = "Metrics are now on by default." }
    # source: internal/services/nginx/nginx_deployment_resource.go computes it, and never sends it.
    remove "managed_resource_group" { when = true }
    report "logging_storage_account" { message = "Send logs with an azurerm_monitor_diagnostic_setting." }
  }

  resource "azurerm_private_link_service" {
    rename "enable_proxy_protocol" { to = "proxy_protocol_enabled" }
  }

  # source: internal/services/network/private_link_service_data_source.go sets the new name from the same field.
  data "azurerm_private_link_service" {
    redirect "enable_proxy_protocol" { to = "proxy_protocol_enabled" }
  }

  resource "azurerm_virtual_network_gateway" "azurerm_virtual_network_gateway_connection" {
    rename "enable_bgp" { to = "bgp_enabled" }
  }

  # Storage and backup

  resource "azurerm_storage_account" {
    # source: internal/services/storage/storage_account_static_website_resource.go imports by the account's ID, and takes the same arguments.
    extract "static_website" {
      when   = !nullable(self.static_website.index_document) || !nullable(self.static_website.error_404_document)
      to     = "azurerm_storage_account_static_website"
      link   = { storage_account_id = source.id }
      import = source.id
      upsert = true

      rename "static_website.index_document" { to = "index_document" }
      rename "static_website.error_404_document" { to = "error_404_document" }
    }
    extract "static_website" {
      when   = has(self.static_website.index_document) || has(self.static_website.error_404_document)
      to     = "azurerm_storage_account_static_website"
      link   = { storage_account_id = source.id }
      import = source.id
      upsert = true
      unsafe = "The new resource needs one of the two documents, so the plan fails where both are null."

      rename "static_website.index_document" { to = "index_document" }
      rename "static_website.error_404_document" { to = "error_404_document" }
    }
    report "static_website" {
      when    = !has(old.index_document) && !has(old.error_404_document)
      only    = "written"
      message = "Import it as an azurerm_storage_account_static_website, which needs one of the two documents."
    }
    # source: internal/services/storage/storage_account_queue_properties_resource.go imports by the account's ID, and takes the same blocks.
    extract "queue_properties" {
      to     = "azurerm_storage_account_queue_properties"
      link   = { storage_account_id = source.id }
      import = source.id
      upsert = true

      # There, the block alone turns metrics on.
      remove "queue_properties.hour_metrics" "queue_properties.minute_metrics" {
        when    = !old.enabled
        unknown = "dynamic"
      }
      remove "queue_properties.hour_metrics.enabled" "queue_properties.minute_metrics.enabled" { when = true }
      rename "queue_properties.cors_rule" { to = "cors_rule" }
      rename "queue_properties.logging" { to = "logging" }
      rename "queue_properties.hour_metrics" { to = "hour_metrics" }
      rename "queue_properties.minute_metrics" { to = "minute_metrics" }
      report {
        when    = !has(self.cors_rule) && !has(self.logging) && !has(self.hour_metrics) && !has(self.minute_metrics)
        message = "It turns nothing on. Delete the block."
      }
    }
  }

  # source: internal/services/storage/storage_account_customer_managed_key_resource.go builds key_vault_key_id from these.
  resource "azurerm_storage_account_customer_managed_key" {
    atomic = true

    report "key_name" {
      when    = has(self.key_vault_id) ? has(self.key_vault_uri) || has(self.managed_hsm_key_id) : !has(self.key_vault_uri) || has(self.managed_hsm_key_id)
      only    = "written"
      message = "Use key_vault_key_id in place of the vault, key_name and key_version. A versionless ID keeps rotation on."
    }
    rename "key_name" {
      when  = has(self.key_vault_uri)
      to    = "key_vault_key_id"
      value = join("/", compact([trimsuffix(self.key_vault_uri, "/"), "keys", old, self.key_version]))
    }
    rename "key_name" {
      when   = owner(self.key_name, "azurerm_key_vault_key.name") != null
      to     = "key_vault_key_id"
      value  = has(self.key_version) ? join("/", compact([owner(self.key_name, "azurerm_key_vault_key.name").versionless_id, self.key_version])) : owner(self.key_name, "azurerm_key_vault_key.name").versionless_id
      unsafe = "Assumes that key_vault_id is this key's vault."
    }
    rename "key_name" {
      to     = "key_vault_key_id"
      value  = join("/", compact(["https://${lower(basename(self.key_vault_id))}.vault.azure.net/keys", old, self.key_version]))
      unsafe = "Assumes that the vault is in Azure's public cloud."
    }
    remove "key_vault_id" "key_vault_uri" "key_version" { when = true }
  }

  # These two stay the same when the resource moves to storage_account_id. Where both arguments are written, either may be null.
  resource "azurerm_storage_queue" "azurerm_storage_share" {
    # source: internal/services/storage/storage_share_resource.go and the queue's set url to what id is while storage_account_name is used.
    redirect "id" {
      when   = has(self.storage_account_name) && !has(self.storage_account_id)
      to     = "url"
      impact = "deprecated"
    }
  }

  resource "azurerm_storage_share" {
    # source: internal/services/storage/storage_share_resource.go sets both to one ID while storage_account_name is used.
    redirect "resource_manager_id" {
      when = has(self.storage_account_name) && !has(self.storage_account_id)
      to   = "rbac_scope_id"
    }
  }

  resource "azurerm_storage_queue" "azurerm_storage_share" {
    # Atomic, so that a reader of id holds the rename back.
    atomic = true

    report "id" {
      when    = has(self.storage_account_name)
      only    = "read"
      impact  = "deprecated"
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

  resource "azurerm_storage_queue" "azurerm_storage_share" {
    report "resource_manager_id" {
      impact  = "deprecated"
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

  resource "azurerm_storage_share_directory" "azurerm_storage_share_file" {
    # source: internal/services/storage/storage_share_directory_resource.go reads the same URL into both names.
    rename "storage_share_id" { to = "storage_share_url" }
  }

  resource "azurerm_netapp_volume" {
    rename "export_policy_rule.protocols_enabled" { to = "export_policy_rule.protocol" }
  }

  resource "azurerm_recovery_services_vault" {
    remove "soft_delete_enabled" {
      when    = old == true
      unknown = "skip"
    }
    remove "soft_delete_enabled" { unsafe = "Turns soft delete on where it was off." }
  }

  # Other services

  resource "azurerm_automation_account" {
    remove "encryption.key_source" { when = old == "Microsoft.Keyvault" }
    report "encryption.key_source" {
      message = "Delete this. For Microsoft-managed keys, delete the whole encryption block."
    }
  }

  resource "azurerm_bot_channel_ms_teams" {
    rename "enable_calling" { to = "calling_enabled" }
  }

  resource "azurerm_policy_set_definition" {
    report "management_group_id" {
      only    = "written"
      message = "Import this as an azurerm_management_group_policy_set_definition."
    }
  }

  resource "azurerm_ai_services" "azurerm_mysql_flexible_server" "azurerm_storage_account" {
    report "customer_managed_key.managed_hsm_key_id" {
      message = "key_vault_key_id now takes HSM keys. Switch to it, and check the plan for a replacement."
    }
  }

  resource "azurerm_cosmosdb_account" "azurerm_disk_encryption_set" "azurerm_mssql_managed_instance_transparent_data_encryption" "azurerm_mssql_server_transparent_data_encryption" "azurerm_storage_account_customer_managed_key" {
    report "managed_hsm_key_id" {
      message = "key_vault_key_id now takes HSM keys. Switch to it, and check the plan for a replacement."
    }
  }

  # Whole types. The provider cannot move state between types, so none is a retype.

  resource "azurerm_app_service" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_linux_web_app or azurerm_windows_web_app, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service_slot" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_linux_web_app_slot or azurerm_windows_web_app_slot, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service_plan" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_service_plan, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_function_app" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_linux_function_app or azurerm_windows_function_app, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_function_app_slot" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_linux_function_app_slot or azurerm_windows_function_app_slot, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_databricks_workspace_customer_managed_key" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_databricks_workspace_root_dbfs_customer_managed_key, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_network_packet_capture" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_virtual_machine_packet_capture or azurerm_virtual_machine_scale_set_packet_capture, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_static_site" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_static_web_app, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_static_site_custom_domain" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_static_web_app_custom_domain, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_virtual_machine_scale_set" {
    report {
      message = "This type is deprecated. Import it as azurerm_linux_virtual_machine_scale_set or azurerm_windows_virtual_machine_scale_set, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service_active_slot" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_web_app_active_slot or azurerm_function_app_active_slot, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service_hybrid_connection" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_web_app_hybrid_connection or azurerm_function_app_hybrid_connection, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_app_service_source_control_token" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_source_control_token, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_postgresql_active_directory_administrator" "azurerm_postgresql_configuration" "azurerm_postgresql_database" "azurerm_postgresql_firewall_rule" "azurerm_postgresql_server" "azurerm_postgresql_server_key" "azurerm_postgresql_virtual_network_rule" {
    report {
      message = "Single servers are retired. Migrate the data to an azurerm_postgresql_flexible_server; changing the type would not move it."
    }
  }

  data "azurerm_postgresql_server" {
    report {
      message = "Version 5 lacks this type. Use the azurerm_postgresql_flexible_server data source, and check the attributes that you read."
    }
  }

  resource "azurerm_automation_software_update_configuration" {
    report {
      message = "Update Management is retired. Move to Azure Update Manager, with an azurerm_maintenance_configuration."
    }
  }

  resource "azurerm_ai_services" {
    report {
      message = "Version 5 lacks this type. Import it as an azurerm_cognitive_account of the kind AIServices, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_extended_custom_location" {
    report {
      message = "Version 5 lacks this type. Import it as azurerm_extended_location_custom_location, and take the old one out of state without destroying it."
    }
  }

  resource "azurerm_batch_certificate" "azurerm_data_protection_backup_instance_postgresql" "azurerm_data_protection_backup_policy_postgresql" "azurerm_hpc_cache*" "azurerm_maps_creator" "azurerm_orbital_*" "azurerm_security_center_auto_provisioning" {
    report { message = "Azure has retired this, and version 5 has no type in its place. Destroy it, or take it out of state, on version 4." }
  }

  data "azurerm_app_service" "azurerm_function_app" {
    report {
      message = "Version 5 lacks this type. Use the data source for a Linux or Windows app, and check the attributes that you read."
    }
  }

  data "azurerm_app_service_plan" {
    report {
      message = "Version 5 lacks this type. Use the azurerm_service_plan data source, and check the attributes that you read."
    }
  }

  data "azurerm_batch_certificate" {
    report { message = "Azure has retired Batch certificates. Read the certificate from a key vault." }
  }
}
