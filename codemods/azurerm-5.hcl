# Follows the 5.0 upgrade guide and the provider's source at 5.2.0. Plans are made on the preview of 5 that 4.74 serves.
# Version 5 changed more than the preview shows. A step for such a change is unsafe, as no plan can hold it.
codemod "azurerm-5" {
  description = "Upgrade to version 5 of the AzureRM provider"
  requires    = { azurerm = ">= 5.2" }

  upgrade "azurerm" {
    from = 4
    to   = 5
  }

  include "./parts/azurerm-deprecated-in-4.hcl" {}

  provider "azurerm" {
    report {
      when           = !has(self.resource_provider_registrations) && !has(self.skip_provider_registration) && !has(self.resource_providers_to_register)
      before_upgrade = true
      impact         = "info"
      message        = "Resource providers are no longer registered by default. That matters in a new subscription or for a new service: set resource_providers_to_register, or resource_provider_registrations = \"legacy\"."
    }
    rename "enhanced_validation" {
      to     = "features.enhanced_validation"
      unsafe = "No plan has checked this."
    }
  }

  # API Management and App Service

  # source: internal/services/apimanagement/api_management_data_source.go sets the new name from the same field.
  data "azurerm_api_management" {
    redirect "hostname_configuration.*.key_vault_id" { to = "hostname_configuration.*.key_vault_certificate_id" }
  }

  resource "azurerm_linux_function_app" "azurerm_linux_function_app_slot" "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_windows_function_app" "azurerm_windows_function_app_slot" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    set "site_config.remote_debugging_version" {
      when      = old == "VS2017" || old == "VS2019"
      unknown   = "skip"
      value     = "VS2022"
      overwrite = true
      unsafe    = "Plans an in-place update to the only version that is left."
    }
  }

  resource "azurerm_linux_web_app" "azurerm_linux_web_app_slot" {
    report "site_config.application_stack.ruby_version" {
      message = "The Ruby stack is gone. Run the app from a container image, and delete this."
    }
  }

  data "azurerm_linux_web_app" {
    report "site_config.application_stack.ruby_version" {
      message = "The Ruby stack is gone. Stop reading this."
    }
  }

  resource "azurerm_logic_app_standard" {
    report "site_config.min_tls_version" "site_config.scm_min_tls_version" {
      when    = contains(["1.0", "1.1"], tostring(old))
      unknown = "skip"
      only    = "written"
      message = "The least is now TLS 1.2. Check that every client has it, then raise this."
    }
    ignore "public_network_access" {
      when           = !has(self.public_network_access) && !has(self.site_config.public_network_access_enabled)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"Enabled\" opens the app to the internet. It also hides a value that you write later."
    }
    report "public_network_access" {
      when           = nullable(old) && !ignored(self.public_network_access)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"Enabled\". If Azure has another value, that opens the app to the internet: fall back to it with coalesce()."
    }
    report {
      when           = !has(self.client_certificate_mode)
      before_upgrade = true
      impact         = "info"
      message        = "client_certificate_mode now defaults to \"Required\". An app that is created from now on demands client certificates, unless you set another mode."
    }
  }

  data "azurerm_logic_app_standard" {
    report "site_config.public_network_access_enabled" {
      message = "Test public_network_access == \"Enabled\"."
    }
  }

  resource "azurerm_static_web_app" {
    report "identity.type" {
      when    = old == "SystemAssigned, UserAssigned"
      unknown = "skip"
      only    = "written"
      message = "Only one kind of identity is accepted. Choose it."
    }
  }

  # Compute and containers

  resource "azurerm_dedicated_host" {
    remove "license_type" {
      when    = old == "None"
      unknown = "skip"
    }
  }

  resource "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
    rename "automatic_os_upgrade_policy.disable_automatic_rollback" {
      to     = "automatic_os_upgrade_policy.automatic_rollback_enabled"
      value  = !old
      unsafe = "No plan has checked this."
    }
    rename "automatic_os_upgrade_policy.enable_automatic_os_upgrade" {
      to     = "automatic_os_upgrade_policy.automatic_os_upgrade_enabled"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_linux_virtual_machine_scale_set" "azurerm_orchestrated_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
    rename "data_disk.ultra_ssd_disk_iops_read_write" {
      to     = "data_disk.disk_iops_read_write"
      unsafe = "No plan has checked this."
    }
    rename "data_disk.ultra_ssd_disk_mbps_read_write" {
      to     = "data_disk.disk_mbps_read_write"
      unsafe = "No plan has checked this."
    }
    rename "network_interface.enable_accelerated_networking" {
      to     = "network_interface.accelerated_networking_enabled"
      unsafe = "No plan has checked this."
    }
    rename "network_interface.enable_ip_forwarding" {
      to     = "network_interface.ip_forwarding_enabled"
      unsafe = "No plan has checked this."
    }
  }

  data "azurerm_virtual_machine_scale_set" {
    redirect "network_interface.enable_accelerated_networking" {
      to     = "network_interface.accelerated_networking_enabled"
      unsafe = "No plan has checked this."
    }
    redirect "network_interface.enable_ip_forwarding" {
      to     = "network_interface.ip_forwarding_enabled"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_windows_virtual_machine_scale_set" {
    rename "enable_automatic_updates" {
      to     = "automatic_updates_enabled"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_orchestrated_virtual_machine_scale_set" {
    rename "os_profile.windows_configuration.enable_automatic_updates" {
      to     = "os_profile.windows_configuration.automatic_updates_enabled"
      unsafe = "No plan has checked this."
    }
    rename "sku_profile.vm_sizes" {
      to       = "sku_profile.virtual_machine_size"
      for_each = old
      unsafe   = "No plan has checked this."
      content {
        name = each.value
      }
    }
  }

  resource "azurerm_container_app_environment" {
    # The workspace used to imply it.
    set "logs_destination" {
      when     = !nullable(self.log_analytics_workspace_id)
      value    = "log-analytics"
      fallback = true
    }
    set "logs_destination" {
      when  = has(self.log_analytics_workspace_id)
      value = self.log_analytics_workspace_id == null ? null : "log-analytics"
    }
    report "logs_destination" {
      when           = has(self.log_analytics_workspace_id) && nullable(old) && !contains(origins(old), "literal")
      only           = "written"
      before_upgrade = true
      message        = "Null no longer means \"log-analytics\" beside a workspace. Fall back to that wherever log_analytics_workspace_id is set."
    }
  }

  resource "azurerm_container_registry" {
    rename "georeplications.regional_endpoint_enabled" {
      to     = "georeplications.global_endpoint_routing_enabled"
      unsafe = "No plan has checked this."
    }
    # Now required; this was the default.
    set "georeplications.global_endpoint_routing_enabled" {
      when     = !has(item.regional_endpoint_enabled)
      value    = false
      fallback = true
      unsafe   = "No plan has checked this."
    }
    remove "trust_policy_enabled" { unsafe = "Azure has retired content trust." }
  }

  resource "azurerm_kubernetes_cluster" {
    set "node_provisioning_profile" {
      unsafe = "The block is now required. This is right unless node auto-provisioning was turned on outside Terraform, and may plan an in-place update."
      content {
        mode = "Manual"
      }
    }
    report "node_provisioning_profile" {
      when    = length(old) == 0
      only    = "written"
      message = "The block is now required. Write one for every input; mode = \"Manual\" is what its absence meant."
    }
    ignore "oidc_issuer_enabled" {
      when           = !has(self.oidc_issuer_enabled)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of true turns the issuer on for good. It also hides a value that you write later."
    }
    report "oidc_issuer_enabled" {
      when           = nullable(old) && !ignored(self.oidc_issuer_enabled)
      only           = "written"
      before_upgrade = true
      message        = "Null now means true. If Azure has another value, that turns the issuer on for good: fall back to it with coalesce()."
    }
  }

  # Databases and analytics

  resource "azurerm_cosmosdb_account" {
    rename "local_authentication_disabled" {
      to     = "local_authentication_enabled"
      value  = !old
      unsafe = "No plan has checked this."
    }
    report "minimal_tls_version" {
      when    = contains(["Tls", "Tls11"], tostring(old))
      unknown = "skip"
      only    = "written"
      message = "The least is now TLS 1.2. Check that every client has it, then raise this."
    }
  }

  data "azurerm_cosmosdb_account" {
    report "ip_range_filter" {
      before_upgrade = true
      message        = "This is now a list, not a comma-separated string. Adapt what reads it, and write `# tfmod:ignore azurerm-5` above that."
    }
  }

  resource "azurerm_mssql_database" "azurerm_mssql_elasticpool" {
    ignore "enclave_type" {
      when           = !has(self.enclave_type)
      before_upgrade = true
      unsafe         = "Keeps the resource, which is otherwise replaced if Azure has given it an enclave type. It also hides a value that you write later."
    }
    report "enclave_type" {
      when           = nullable(old) && !ignored(self.enclave_type)
      only           = "written"
      before_upgrade = true
      message        = "Null now replaces the resource if Azure has given it an enclave type. Fall back to that type, or add this to ignore_changes."
    }
  }

  resource "azurerm_mssql_database" {
    remove "long_term_retention_policy.immutable_backups_enabled" { when = true }
    rename "threat_detection_policy.email_account_admins" {
      to     = "threat_detection_policy.email_account_admins_enabled"
      value  = old == "Enabled"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_mssql_database_extended_auditing_policy" "azurerm_mssql_server_extended_auditing_policy" {
    rename "storage_endpoint" {
      to     = "blob_storage_endpoint"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_mssql_server_security_alert_policy" {
    rename "email_account_admins" {
      to     = "email_account_admins_enabled"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_mssql_managed_instance" {
    ignore "proxy_override" {
      when           = !has(self.proxy_override)
      before_upgrade = true
      unsafe         = "Keeps what Azure has, where a new default of \"Redirect\" changes it. It also hides a value that you write later."
    }
    report "proxy_override" {
      when           = nullable(old) && !ignored(self.proxy_override)
      only           = "written"
      before_upgrade = true
      message        = "Null now means \"Redirect\". If Azure has another value, that changes it: fall back to it with coalesce()."
    }
    report "proxy_override" {
      when    = old == "Default"
      unknown = "skip"
      only    = "written"
      message = "Write the type that the instance has, Proxy or Redirect."
    }
  }

  resource "azurerm_eventhub_namespace" "azurerm_mssql_managed_instance" "azurerm_mssql_server" "azurerm_redis_cache" "azurerm_servicebus_namespace" {
    report "minimum_tls_version" {
      when    = contains(["Disabled", "1.0", "1.1"], tostring(old))
      unknown = "skip"
      only    = "written"
      message = "The least is now TLS 1.2. Check that every client has it, then raise this."
    }
  }

  resource "azurerm_mysql_flexible_server" {
    report "public_network_access_enabled" {
      message = "Test public_network_access == \"Enabled\"."
    }
  }

  resource "azurerm_data_factory_pipeline" {
    rename "moniter_metrics_after_duration" {
      to     = "monitor_metrics_after_duration"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_hdinsight_hadoop_cluster" "azurerm_hdinsight_hbase_cluster" "azurerm_hdinsight_interactive_query_cluster" "azurerm_hdinsight_kafka_cluster" "azurerm_hdinsight_spark_cluster" {
    rename "storage_account.storage_container_id" {
      to     = "storage_account.storage_container_url"
      unsafe = "No plan has checked this."
    }
    rename "storage_account.storage_resource_id" {
      to     = "storage_account.storage_account_id"
      unsafe = "No plan has checked this."
    }
    rename "storage_account_gen2.storage_resource_id" {
      to     = "storage_account_gen2.storage_account_id"
      unsafe = "No plan has checked this."
    }
    rename "storage_account_gen2.managed_identity_resource_id" {
      to     = "storage_account_gen2.user_assigned_identity_id"
      unsafe = "No plan has checked this."
    }
    report {
      when    = !has(self.tls_min_version)
      message = "tls_min_version is now required. Set what the cluster has now; another value replaces it."
    }
  }

  resource "azurerm_powerbi_embedded" {
    set "mode" {
      before_upgrade = true
      value          = "Gen1"
      fallback       = true
    }
  }

  resource "azurerm_synapse_spark_pool" {
    report "spark_version" {
      when    = contains(["3.2", "3.3"], tostring(old))
      unknown = "skip"
      only    = "written"
      message = "This version is retired. Move the pool to 3.4 or later."
    }
  }

  # Messaging

  resource "azurerm_communication_service" {
    # Now required; this was the default.
    set "data_location" {
      value    = "United States"
      fallback = true
    }
  }

  resource "azurerm_eventgrid_event_subscription" "azurerm_eventgrid_system_topic_event_subscription" {
    rename "eventhub_endpoint_id" {
      to     = "eventhub_id"
      unsafe = "No plan has checked this."
    }
    rename "hybrid_connection_endpoint_id" {
      to     = "hybrid_connection_id"
      unsafe = "No plan has checked this."
    }
    rename "service_bus_queue_endpoint_id" {
      to     = "service_bus_queue_id"
      unsafe = "No plan has checked this."
    }
    rename "service_bus_topic_endpoint_id" {
      to     = "service_bus_topic_id"
      unsafe = "No plan has checked this."
    }
  }

  # source: internal/services/eventgrid/eventgrid_system_topic_data_source.go sets the new name from the same field.
  data "azurerm_eventgrid_system_topic" {
    redirect "metric_arm_resource_id" { to = "metric_resource_id" }
    redirect "source_arm_resource_id" { to = "source_resource_id" }
  }

  data "azurerm_servicebus_queue" "azurerm_servicebus_subscription" "azurerm_servicebus_topic" {
    redirect "enable_batched_operations" {
      to     = "batched_operations_enabled"
      unsafe = "No plan has checked this."
    }
  }

  data "azurerm_servicebus_queue" "azurerm_servicebus_topic" {
    redirect "enable_express" {
      to     = "express_enabled"
      unsafe = "No plan has checked this."
    }
    redirect "enable_partitioning" {
      to     = "partitioning_enabled"
      unsafe = "No plan has checked this."
    }
  }

  # Monitoring and security

  resource "azurerm_application_insights" {
    rename "daily_data_cap_notifications_disabled" {
      to     = "daily_data_cap_notifications_enabled"
      value  = !old
      unsafe = "No plan has checked this."
    }
    rename "disable_ip_masking" {
      to     = "ip_masking_enabled"
      value  = !old
      unsafe = "No plan has checked this."
    }
    rename "local_authentication_disabled" {
      to     = "local_authentication_enabled"
      value  = !old
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_dashboard_grafana" {
    report "grafana_major_version" {
      when    = tostring(old) == "11"
      unknown = "skip"
      only    = "written"
      message = "Version 11 is no longer accepted. Upgrade the instance."
    }
    report "sku" {
      when    = old == "Essential"
      unknown = "skip"
      only    = "written"
      message = "This tier is gone. Move the instance to Standard, and check the plan for a replacement."
    }
  }

  resource "azurerm_log_analytics_linked_storage_account" {
    rename "workspace_resource_id" { to = "workspace_id" }
  }

  resource "azurerm_log_analytics_workspace" {
    rename "internet_ingestion_enabled" {
      to     = "internet_ingestion_access_type"
      value  = old ? "Enabled" : "Disabled"
      unsafe = "No plan has checked this."
    }
    rename "internet_query_enabled" {
      to     = "internet_query_access_type"
      value  = old ? "Enabled" : "Disabled"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_iot_security_solution" {
    rename "recommendations_enabled" {
      to     = "recommendations"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_key_vault" {
    set "rbac_authorization_enabled" {
      when     = !has(self.enable_rbac_authorization)
      value    = false
      fallback = true
      unsafe   = "It is now required, and a vault that Terraform created has false. Where RBAC was turned on outside Terraform, this turns it off."
    }
  }

  data "azurerm_role_definition" {
    # A lookup by name gave the full ID there, and now gives a UUID.
    redirect "role_definition_id" {
      when           = has(self.name) && !has(self.role_definition_id)
      before_upgrade = true
      to             = "id"
      unsafe         = "No plan has checked this."
    }
    report "role_definition_id" {
      when           = has(self.name) && has(self.role_definition_id)
      only           = "read"
      before_upgrade = true
      message        = "Where the lookup is by name, this gave the full ID and now gives a UUID. Read id there, and write `# tfmod:ignore azurerm-5` above it."
    }
  }

  resource "azurerm_security_center_automation" {
    set "action.type" {
      when      = contains(["eventhub", "loganalytics", "logicapp"], old)
      unknown   = "skip"
      value     = old == "eventhub" ? "EventHub" : old == "logicapp" ? "LogicApp" : "Workspace"
      overwrite = true
    }
  }

  # Networking

  resource "azurerm_application_gateway" {
    report "authentication_certificate" "backend_http_settings.authentication_certificate" {
      message = "Only version 1 gateways took these, and they are retired. Move to a v2 SKU with trusted_root_certificate."
    }
  }

  data "azurerm_application_gateway" {
    report "authentication_certificate" "backend_http_settings.authentication_certificate" {
      message = "This is gone with version 1 gateways. Stop reading it."
    }
  }

  resource "azurerm_cdn_endpoint_custom_domain" {
    report "cdn_managed_https.tls_version" "user_managed_https.tls_version" {
      when    = contains(["None", "TLS10"], tostring(old))
      unknown = "skip"
      only    = "written"
      message = "The least is now TLS 1.2. Check that every client has it, then raise this."
    }
  }

  # source: internal/services/cdn/cdn_frontdoor_custom_domain_resource.go sets the new name from the same field.
  data "azurerm_cdn_frontdoor_custom_domain" {
    redirect "tls.minimum_tls_version" { to = "tls.minimum_version" }
  }

  resource "azurerm_cdn_frontdoor_rule" {
    atomic = true

    report "conditions.is_device_condition" "conditions.remote_address_condition" "conditions.request_scheme_condition" "conditions.socket_address_condition" {
      when    = !has(old.match_values)
      only    = "written"
      message = "This now needs values, and an operator other than \"Any\". Give them, or delete the condition."
    }
    report "actions.route_configuration_override_action" {
      when    = !has(old.cache_behavior)
      only    = "written"
      message = "Set cache_behavior first; \"Disabled\" turns caching off."
    }

    # An operator is now required, and says whether it is negated.
    set "conditions.http_version_condition.operator" "conditions.is_device_condition.operator" "conditions.request_method_condition.operator" "conditions.request_scheme_condition.operator" "conditions.ssl_protocol_condition.operator" {
      value    = "Equal"
      fallback = true
      unsafe   = "No plan has checked this."
    }
    set "conditions.remote_address_condition.operator" "conditions.socket_address_condition.operator" {
      value    = "IPMatch"
      fallback = true
      unsafe   = "No plan has checked this."
    }
    set "conditions.*.operator" {
      when      = has(item.negate_condition)
      value     = (nullable(item.negate_condition) ? coalesce(item.negate_condition, false) : item.negate_condition) ? "Not${old}" : old
      overwrite = true
      unsafe    = "No plan has checked this."
    }
    remove "conditions.*.negate_condition" {
      when   = true
      unsafe = "No plan has checked this."
    }
    rename "conditions.*.match_values" {
      to     = "conditions.*.values"
      unsafe = "No plan has checked this."
    }
    rename "conditions.cookies_condition.cookie_name" {
      to     = "conditions.cookies_condition.name"
      unsafe = "No plan has checked this."
    }
    rename "conditions.post_args_condition.post_args_name" {
      to     = "conditions.post_args_condition.name"
      unsafe = "No plan has checked this."
    }
    rename "conditions.request_header_condition.header_name" {
      to     = "conditions.request_header_condition.name"
      unsafe = "No plan has checked this."
    }
    rename "conditions.client_port_condition" {
      to     = "conditions.client_port"
      unsafe = "No plan has checked this."
    }
    rename "conditions.cookies_condition" {
      to     = "conditions.request_cookies"
      unsafe = "No plan has checked this."
    }
    rename "conditions.host_name_condition" {
      to     = "conditions.host_name"
      unsafe = "No plan has checked this."
    }
    rename "conditions.http_version_condition" {
      to     = "conditions.http_version"
      unsafe = "No plan has checked this."
    }
    rename "conditions.is_device_condition" {
      to     = "conditions.device_type"
      unsafe = "No plan has checked this."
    }
    rename "conditions.post_args_condition" {
      to     = "conditions.post_argument"
      unsafe = "No plan has checked this."
    }
    rename "conditions.query_string_condition" {
      to     = "conditions.query_string"
      unsafe = "No plan has checked this."
    }
    rename "conditions.remote_address_condition" {
      to     = "conditions.remote_address"
      unsafe = "No plan has checked this."
    }
    rename "conditions.request_body_condition" {
      to     = "conditions.request_body"
      unsafe = "No plan has checked this."
    }
    rename "conditions.request_header_condition" {
      to     = "conditions.request_header"
      unsafe = "No plan has checked this."
    }
    rename "conditions.request_method_condition" {
      to     = "conditions.request_method"
      unsafe = "No plan has checked this."
    }
    rename "conditions.request_scheme_condition" {
      to     = "conditions.request_scheme"
      unsafe = "No plan has checked this."
    }
    rename "conditions.request_uri_condition" {
      to     = "conditions.request_url"
      unsafe = "No plan has checked this."
    }
    rename "conditions.server_port_condition" {
      to     = "conditions.server_port"
      unsafe = "No plan has checked this."
    }
    rename "conditions.socket_address_condition" {
      to     = "conditions.socket_address"
      unsafe = "No plan has checked this."
    }
    rename "conditions.ssl_protocol_condition" {
      to     = "conditions.ssl_protocol"
      unsafe = "No plan has checked this."
    }
    rename "conditions.url_file_extension_condition" {
      to     = "conditions.request_file_extension"
      unsafe = "No plan has checked this."
    }
    rename "conditions.url_filename_condition" {
      to     = "conditions.request_filename"
      unsafe = "No plan has checked this."
    }
    rename "conditions.url_path_condition" {
      to     = "conditions.request_path"
      unsafe = "No plan has checked this."
    }

    # An empty string, which kept that part of the URL, is now refused.
    remove "actions.url_redirect_action.destination_fragment" "actions.url_redirect_action.destination_hostname" "actions.url_redirect_action.destination_path" "actions.url_redirect_action.query_string" {
      when    = old == ""
      unknown = "skip"
      unsafe  = "No plan has checked this."
    }
    set "actions.url_redirect_action.destination_fragment" "actions.url_redirect_action.destination_hostname" "actions.url_redirect_action.destination_path" "actions.url_redirect_action.query_string" {
      when      = !literal(old)
      value     = null_if(old, "")
      overwrite = true
      unsafe    = "No plan has checked this."
    }
    rename "actions.url_redirect_action.destination_hostname" {
      to     = "actions.url_redirect_action.destination_host_name"
      unsafe = "No plan has checked this."
    }
    rename "actions.url_redirect_action" {
      to     = "actions.url_redirect"
      unsafe = "No plan has checked this."
    }
    rename "actions.url_rewrite_action.destination" {
      to     = "actions.url_rewrite_action.destination_path"
      unsafe = "No plan has checked this."
    }
    rename "actions.url_rewrite_action.preserve_unmatched_path" {
      to     = "actions.url_rewrite_action.preserve_unmatched_path_enabled"
      unsafe = "No plan has checked this."
    }
    rename "actions.url_rewrite_action" {
      to     = "actions.url_rewrite"
      unsafe = "No plan has checked this."
    }
    rename "actions.*.header_action" {
      to     = "actions.*.operator"
      unsafe = "No plan has checked this."
    }
    rename "actions.*.value" {
      to     = "actions.*.header_value"
      unsafe = "No plan has checked this."
    }
    rename "actions.request_header_action" {
      to     = "actions.modify_request_header"
      unsafe = "No plan has checked this."
    }
    rename "actions.response_header_action" {
      to     = "actions.modify_response_header"
      unsafe = "No plan has checked this."
    }
    rename "actions.route_configuration_override_action.cache_behavior" {
      to     = "actions.route_configuration_override_action.caching.behaviour"
      unsafe = "No plan has checked this."
    }
    rename "actions.route_configuration_override_action.cache_duration" {
      to     = "actions.route_configuration_override_action.caching.duration"
      unsafe = "No plan has checked this."
    }
    rename "actions.route_configuration_override_action.compression_enabled" {
      to     = "actions.route_configuration_override_action.caching.compression_enabled"
      unsafe = "No plan has checked this."
    }
    rename "actions.route_configuration_override_action.query_string_caching_behavior" {
      to     = "actions.route_configuration_override_action.caching.query_string_behaviour"
      unsafe = "No plan has checked this."
    }
    rename "actions.route_configuration_override_action.query_string_parameters" {
      to     = "actions.route_configuration_override_action.caching.query_string_parameters"
      unsafe = "No plan has checked this."
    }
    rename "actions.route_configuration_override_action.cdn_frontdoor_origin_group_id" {
      to     = "actions.route_configuration_override_action.origin_group.cdn_frontdoor_origin_group_id"
      unsafe = "No plan has checked this."
    }
    rename "actions.route_configuration_override_action.forwarding_protocol" {
      to     = "actions.route_configuration_override_action.origin_group.forwarding_protocol"
      unsafe = "No plan has checked this."
    }
    rename "actions.route_configuration_override_action" {
      to     = "actions.route_configuration_override"
      unsafe = "No plan has checked this."
    }
    rename "behavior_on_match" {
      to     = "behaviour_on_match"
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_lb" {
    report "public_ip_address_id" "subnet_id" {
      impact  = "info"
      message = "The preview lacks this and version 5 keeps it, with no effect. Use frontend_ip_configuration."
    }
  }

  # source: internal/services/loadbalancer/lb_outbound_rule_data_source.go sets the new name from the same field.
  data "azurerm_lb_outbound_rule" {
    redirect "enable_tcp_reset" { to = "tcp_reset_enabled" }
  }

  resource "azurerm_local_network_gateway" {
    report "address_space" {
      only           = "read"
      before_upgrade = true
      message        = "This is now a set, so it has no index and no order. See that what uses it needs neither, and write `# tfmod:ignore azurerm-5` above it."
    }
  }

  resource "azurerm_palo_alto_next_generation_firewall_virtual_hub_local_rulestack" "azurerm_palo_alto_next_generation_firewall_virtual_hub_panorama" "azurerm_palo_alto_next_generation_firewall_virtual_network_local_rulestack" "azurerm_palo_alto_next_generation_firewall_virtual_network_panorama" {
    set "plan_id" {
      before_upgrade = true
      value          = "panw-cloud-ngfw-payg"
      fallback       = true
    }
  }

  resource "azurerm_private_dns_a_record" "azurerm_private_dns_aaaa_record" "azurerm_private_dns_cname_record" "azurerm_private_dns_mx_record" "azurerm_private_dns_ptr_record" "azurerm_private_dns_srv_record" "azurerm_private_dns_txt_record" {
    atomic = true

    rename "zone_name" {
      when   = owner(old, "azurerm_private_dns_zone.name") != null
      to     = "private_dns_zone_id"
      value  = owner(old, "azurerm_private_dns_zone.name").id
      unsafe = "Assumes that resource_group_name names this zone's group. If not, the resource is replaced."
    }
    rename "zone_name" {
      when   = owner(self.resource_group_name, "azurerm_resource_group.name") != null
      to     = "private_dns_zone_id"
      value  = "${owner(self.resource_group_name, "azurerm_resource_group.name").id}/providers/Microsoft.Network/privateDnsZones/${old}"
      unsafe = "Assumes that the resource group's block is for this subscription. If not, the resource is replaced."
    }
    report "zone_name" {
      message = "Use private_dns_zone_id in place of zone_name and resource_group_name. If it names another zone, the resource is replaced."
    }
    remove "resource_group_name" {
      when   = true
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_private_dns_zone_virtual_network_link" {
    atomic = true

    rename "private_dns_zone_name" {
      when   = owner(old, "azurerm_private_dns_zone.name") != null
      to     = "private_dns_zone_id"
      value  = owner(old, "azurerm_private_dns_zone.name").id
      unsafe = "Assumes that resource_group_name names this zone's group. If not, the resource is replaced."
    }
    rename "private_dns_zone_name" {
      when   = owner(self.resource_group_name, "azurerm_resource_group.name") != null
      to     = "private_dns_zone_id"
      value  = "${owner(self.resource_group_name, "azurerm_resource_group.name").id}/providers/Microsoft.Network/privateDnsZones/${old}"
      unsafe = "Assumes that the resource group's block is for this subscription. If not, the resource is replaced."
    }
    report "private_dns_zone_name" {
      message = "Use private_dns_zone_id in place of private_dns_zone_name and resource_group_name. If it names another zone, the resource is replaced."
    }
    remove "resource_group_name" {
      when   = true
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_subnet" {
    rename "service_endpoints" {
      to       = "service_endpoint"
      for_each = old
      unsafe   = "The blocks are ordered, so the plan has an in-place update if Azure lists them in another order."
      content {
        service = each.value
      }
    }
  }

  resource "azurerm_virtual_network" {
    rename "subnet.service_endpoints" {
      to       = "subnet.service_endpoint"
      for_each = old
      unsafe   = "The blocks are ordered, so the plan has an in-place update if Azure lists them in another order."
      content {
        service = each.value
      }
    }
  }

  data "azurerm_subnet" {
    redirect "service_endpoints" {
      to     = "service_endpoint"
      value  = old[*].service
      unsafe = "No plan has checked this."
    }
  }

  data "azurerm_virtual_network_gateway" "azurerm_virtual_network_gateway_connection" {
    redirect "enable_bgp" {
      to     = "bgp_enabled"
      unsafe = "No plan has checked this."
    }
  }

  # Storage and backup

  resource "azurerm_storage_account" {
    set "allow_nested_items_to_be_public" {
      before_upgrade = true
      value          = true
      fallback       = true
    }
    report "min_tls_version" {
      when    = contains(["TLS1_0", "TLS1_1"], tostring(old))
      unknown = "skip"
      only    = "written"
      message = "The least is now TLS 1.2. Check that every client has it, then raise this."
    }
  }

  # Version 5 turns id from a URL into a Resource Manager ID when it first reads the state.
  resource "azurerm_storage_container" {
    atomic = true

    report "storage_account_name" {
      when    = owner(old, "azurerm_storage_account.name") == null
      only    = "written"
      message = "Use storage_account_id. Where id is read for the container's URL, read url: id becomes a Resource Manager ID."
    }
    redirect "id" {
      when   = has(self.storage_account_name) && !has(self.storage_account_id)
      to     = "url"
      unsafe = "No plan has checked this."
    }
    redirect "resource_manager_id" {
      when   = has(self.storage_account_name) && !has(self.storage_account_id)
      to     = "id"
      unsafe = "No plan has checked this."
    }
    rename "storage_account_name" {
      to     = "storage_account_id"
      value  = owner(old, "azurerm_storage_account.name").id
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_storage_container" "azurerm_storage_queue" "azurerm_storage_share" {
    redirect "resource_manager_id" {
      when = !has(self.storage_account_name)
      to   = "id"
    }
  }

  resource "azurerm_storage_table" {
    rename "storage_account_name" {
      when   = owner(old, "azurerm_storage_account.name") != null
      to     = "storage_account_id"
      value  = owner(old, "azurerm_storage_account.name").id
      unsafe = "id changes from a URL to a Resource Manager ID. Check what reads it."
    }
    report "storage_account_name" {
      when    = owner(old, "azurerm_storage_account.name") == null
      only    = "written"
      message = "Use storage_account_id. With it, id is a Resource Manager ID and no longer a URL."
    }
  }

  data "azurerm_storage_container" "azurerm_storage_share" "azurerm_storage_table" {
    rename "storage_account_name" {
      when   = owner(old, "azurerm_storage_account.name") != null
      to     = "storage_account_id"
      value  = owner(old, "azurerm_storage_account.name").id
      unsafe = "id changes from a URL to a Resource Manager ID. Check what reads it."
    }
    report "storage_account_name" {
      when    = owner(old, "azurerm_storage_account.name") == null
      only    = "written"
      message = "Use storage_account_id. With it, id is a Resource Manager ID and no longer a URL."
    }
  }

  resource "azurerm_storage_blob" {
    atomic = true

    rename "storage_container_name" {
      when   = owner(self.storage_account_name, "azurerm_storage_account.name") != null
      to     = "storage_container_id"
      value  = "${owner(self.storage_account_name, "azurerm_storage_account.name").id}/blobServices/default/containers/${old}"
      unsafe = "No plan has checked this."
    }
    report "storage_container_name" {
      message = "Use storage_container_id, the container's Resource Manager ID, in place of storage_container_name and storage_account_name."
    }
    remove "storage_account_name" {
      when   = true
      unsafe = "No plan has checked this."
    }
  }

  data "azurerm_storage_blob" {
    atomic = true

    rename "storage_container_name" {
      when   = owner(self.storage_account_name, "azurerm_storage_account.name") != null
      to     = "storage_container_id"
      value  = "${owner(self.storage_account_name, "azurerm_storage_account.name").id}/blobServices/default/containers/${old}"
      unsafe = "No plan has checked this."
    }
    report "storage_container_name" {
      message = "Use storage_container_id, the container's Resource Manager ID, in place of storage_container_name and storage_account_name."
    }
    remove "storage_account_name" {
      when   = true
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_storage_table_entity" {
    report "storage_table_id" {
      when    = startswith(old, "https://")
      unknown = "skip"
      only    = "written"
      message = "This is now the table's Resource Manager ID, not its URL."
    }
  }

  data "azurerm_storage_table_entities" "azurerm_storage_table_entity" {
    report "storage_table_id" {
      when    = startswith(old, "https://")
      unknown = "skip"
      only    = "written"
      message = "This is now the table's Resource Manager ID, not its URL."
    }
  }

  resource "azurerm_machine_learning_datastore_fileshare" {
    report "storage_fileshare_id" {
      when    = owner(old, "azurerm_storage_share.rbac_scope_id") != null || strcontains(old, "/fileshares/")
      unknown = "skip"
      only    = "written"
      message = "Only the share's id is accepted now. Use it, and check the plan for a replacement."
    }
  }

  resource "azurerm_netapp_volume" {
    redirect "mount_ip_addresses" {
      to     = "mount_target"
      value  = old[*].ip_address
      unsafe = "No plan has checked this."
    }
  }

  data "azurerm_netapp_volume" {
    redirect "mount_ip_addresses" {
      to     = "mount_target"
      value  = old[*].ip_address
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_site_recovery_protection_container_mapping" {
    atomic = true

    # The block alone now turns it on.
    remove "automatic_update" {
      when    = has(old.enabled) && tobool(old.enabled) != true
      unknown = "dynamic"
      unsafe  = "No plan has checked this."
    }
    remove "automatic_update.enabled" {
      when   = true
      unsafe = "No plan has checked this."
    }
  }

  resource "azurerm_site_recovery_protection_container_mapping" {
    report "automatic_update" {
      when           = !has(old.enabled)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "The block alone now turns updates on. Delete it if they are to be off."
    }
  }

  resource "azurerm_site_recovery_replicated_vm" {
    report "network_interface.failover_test_public_ip_address_id" "network_interface.failover_test_static_ip" "network_interface.failover_test_subnet_name" "network_interface.recovery_load_balancer_backend_address_pool_ids" "network_interface.recovery_public_ip_address_id" "network_interface.target_static_ip" "network_interface.target_subnet_name" {
      message = "Move this into an ip_configuration block, named as the source VM's IP configuration is."
    }
  }

  # Other services

  resource "azurerm_bot_channels_registration" "azurerm_bot_service_azure_bot" "azurerm_bot_web_app" {
    report {
      when    = !has(self.microsoft_app_type)
      message = "microsoft_app_type is now required. Set what the bot has now; another value replaces it."
    }
  }

  resource "azurerm_cost_anomaly_alert" "azurerm_cost_management_scheduled_action" {
    report "display_name" {
      when    = length(old) > 25
      unknown = "skip"
      only    = "written"
      message = "The most is now 25 characters."
    }
    report "email_subject" {
      when    = length(old) > 50
      unknown = "skip"
      only    = "written"
      message = "The most is now 50 characters."
    }
  }

  resource "azurerm_spring_cloud_connection" {
    remove "client_type" {
      when    = old == "none"
      unknown = "skip"
    }
  }

  # Types that the preview still has.

  resource "azurerm_redis_enterprise_cluster" "azurerm_redis_enterprise_database" {
    report {
      impact  = "blocking"
      message = "This type is gone. Migrate the data to an azurerm_managed_redis while on version 4; changing the type would not move it."
    }
  }

  data "azurerm_redis_enterprise_database" {
    report {
      impact  = "blocking"
      message = "This type is gone. Once migrated, use the azurerm_managed_redis data source."
    }
  }

  resource "azurerm_restore_point_collection" {
    report {
      impact  = "blocking"
      message = "This type is gone. Import it as azurerm_virtual_machine_restore_point_collection, and take the old one out of state while on version 4."
    }
  }
}
