# One use of each rewriting step. Variables stand in for the other required arguments.

resource "azurerm_api_management" "this" {
  name                = var.text
  location            = var.text
  publisher_email     = var.text
  publisher_name      = var.text
  resource_group_name = var.text
  sku_name            = var.text

  protocols {
    enable_http2 = true
  }

  security {
    enable_backend_ssl30  = true
    enable_backend_tls10  = true
    enable_backend_tls11  = true
    enable_frontend_ssl30 = true
    enable_frontend_tls10 = true
    enable_frontend_tls11 = true
  }

  hostname_configuration {
    developer_portal {
      host_name    = var.text
      key_vault_id = var.text
    }

    management {
      host_name    = var.text
      key_vault_id = var.text
    }

    portal {
      host_name    = var.text
      key_vault_id = var.text
    }

    proxy {
      host_name    = var.text
      key_vault_id = var.text
    }

    scm {
      host_name    = var.text
      key_vault_id = var.text
    }
  }

  policy {
    xml_content = "<policies />"
  }
}

resource "azurerm_api_management_api" "this" {
  name                = var.text
  api_management_name = var.text
  resource_group_name = var.text
  revision            = var.text
  soap_pass_through   = false
}

resource "azurerm_api_management_custom_domain" "this" {
  api_management_id = var.text

  developer_portal {
    host_name    = var.text
    key_vault_id = var.text
  }

  gateway {
    host_name    = var.text
    key_vault_id = var.text
  }

  management {
    host_name    = var.text
    key_vault_id = var.text
  }

  portal {
    host_name    = var.text
    key_vault_id = var.text
  }

  scm {
    host_name    = var.text
    key_vault_id = var.text
  }
}

resource "azurerm_api_management_diagnostic" "this" {
  api_management_logger_id = var.text
  api_management_name      = var.text
  identifier               = "applicationinsights"
  resource_group_name      = var.text
}

resource "azurerm_linux_web_app" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  service_plan_id     = var.text

  site_config {
    auto_heal_enabled = true

    auto_heal_setting {
      trigger {
        status_code {
          count             = var.size
          interval          = var.text
          status_code_range = var.text
          win32_status      = "64"
        }

        slow_request {
          count      = var.size
          interval   = var.text
          time_taken = var.text
          path       = "/health"
        }
      }

      action {
        action_type = "Recycle"
      }
    }
  }
}

resource "azurerm_linux_web_app_slot" "this" {
  name           = var.text
  app_service_id = var.text

  site_config {
    auto_heal_enabled = true

    auto_heal_setting {
      trigger {
        status_code {
          count             = var.size
          interval          = var.text
          status_code_range = var.text
          win32_status      = "64"
        }

        slow_request {
          count      = var.size
          interval   = var.text
          time_taken = var.text
          path       = "/health"
        }
      }

      action {
        action_type = "Recycle"
      }
    }
  }
}

resource "azurerm_windows_web_app" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  service_plan_id     = var.text

  site_config {
    auto_heal_enabled = true

    auto_heal_setting {
      action {
        action_type = "Recycle"
      }

      trigger {
        status_code {
          count             = var.size
          interval          = var.text
          status_code_range = var.text
          win32_status      = "64"
        }

        slow_request {
          count      = var.size
          interval   = var.text
          time_taken = var.text
          path       = "/health"
        }
      }
    }
  }
}

resource "azurerm_windows_web_app_slot" "this" {
  name           = var.text
  app_service_id = var.text

  site_config {
    auto_heal_enabled = true

    auto_heal_setting {
      action {
        action_type = "Recycle"
      }

      trigger {
        status_code {
          count             = var.size
          interval          = var.text
          status_code_range = var.text
          win32_status      = "64"
        }

        slow_request {
          count      = var.size
          interval   = var.text
          time_taken = var.text
          path       = "/health"
        }
      }
    }
  }
}

data "azurerm_linux_web_app" "this" {
  name                = var.text
  resource_group_name = var.text
}

data "azurerm_windows_web_app" "this" {
  name                = var.text
  resource_group_name = var.text
}

resource "azurerm_logic_app_standard" "this" {
  name                       = var.text
  app_service_plan_id        = var.text
  location                   = var.text
  resource_group_name        = var.text
  storage_account_access_key = var.text
  storage_account_name       = var.text

  site_config {
    ip_restriction     = [{ action = "Allow", headers = [], ip_address = "10.0.0.0/8", name = "office", priority = 1, service_tag = null, virtual_network_subnet_id = null }]
    scm_ip_restriction = []
  }
}

resource "azurerm_linux_virtual_machine" "this" {
  name                  = var.text
  admin_username        = var.text
  location              = var.text
  network_interface_ids = [var.text]
  resource_group_name   = var.text
  size                  = var.text
  source_image_id       = var.text

  os_disk {
    caching              = var.text
    storage_account_type = var.text
  }
}

resource "azurerm_windows_virtual_machine" "this" {
  name                     = var.text
  admin_password           = var.text
  admin_username           = var.text
  location                 = var.text
  network_interface_ids    = [var.text]
  resource_group_name      = var.text
  size                     = var.text
  enable_automatic_updates = true
  source_image_id          = var.text

  os_disk {
    caching              = var.text
    storage_account_type = var.text
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "this" {
  name                = var.text
  admin_username      = var.text
  location            = var.text
  resource_group_name = var.text
  sku                 = var.text
  scale_in_policy     = "OldestVM"
  source_image_id     = var.text

  network_interface {
    name = var.text

    ip_configuration {
      name = var.text
    }
  }

  os_disk {
    caching              = var.text
    storage_account_type = var.text
  }

  gallery_applications {
    package_reference_id             = var.text
    configuration_reference_blob_uri = var.text
  }

  terminate_notification {
    enabled = true
  }
}

resource "azurerm_windows_virtual_machine_scale_set" "this" {
  name                = var.text
  admin_password      = var.text
  admin_username      = var.text
  instances           = var.size
  location            = var.text
  resource_group_name = var.text
  sku                 = var.text
  scale_in_policy     = "OldestVM"
  source_image_id     = var.text

  network_interface {
    name = var.text

    ip_configuration {
      name = var.text
    }
  }

  os_disk {
    caching              = var.text
    storage_account_type = var.text
  }

  gallery_applications {
    package_reference_id             = var.text
    configuration_reference_blob_uri = var.text
  }

  terminate_notification {
    enabled = true
  }
}

resource "azurerm_managed_disk" "this" {
  name                 = var.text
  create_option        = var.text
  location             = var.text
  resource_group_name  = var.text
  storage_account_type = var.text

  encryption_settings {
    enabled = true

    disk_encryption_key {
      secret_url      = var.text
      source_vault_id = var.text
    }
  }
}

resource "azurerm_snapshot" "this" {
  name                = var.text
  create_option       = var.text
  location            = var.text
  resource_group_name = var.text

  encryption_settings {
    enabled = true

    disk_encryption_key {
      secret_url      = var.text
      source_vault_id = var.text
    }
  }
}

resource "azurerm_kubernetes_cluster" "this" {
  name                            = var.text
  location                        = var.text
  resource_group_name             = var.text
  api_server_authorized_ip_ranges = [var.text]
  automatic_channel_upgrade       = var.text
  node_os_channel_upgrade         = "NodeImage"
  enable_pod_security_policy      = false
  public_network_access_enabled   = true
  dns_prefix                      = var.text
  image_cleaner_enabled           = true

  default_node_pool {
    name                    = var.text
    vm_size                 = var.text
    enable_auto_scaling     = true
    enable_host_encryption  = true
    enable_node_public_ip   = true
    custom_ca_trust_enabled = false
    node_taints             = []

    kubelet_config {
      container_log_max_line = var.size
    }

    linux_os_config {
      transparent_huge_page_enabled = var.text
    }
  }

  api_server_access_profile {
    vnet_integration_enabled = true
  }

  azure_active_directory_role_based_access_control {
    managed   = true
    tenant_id = var.text
  }

  network_profile {
    network_plugin     = var.text
    docker_bridge_cidr = var.text
    ebpf_data_plane    = var.text
  }

  storage_profile {
    disk_driver_version = "v1"
  }

  web_app_routing {
    dns_zone_id = var.text
  }

  identity {
    type = "SystemAssigned"
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "this" {
  name                    = var.text
  kubernetes_cluster_id   = var.text
  vm_size                 = var.text
  enable_auto_scaling     = true
  enable_host_encryption  = true
  enable_node_public_ip   = true
  custom_ca_trust_enabled = false

  kubelet_config {
    container_log_max_line = var.size
  }

  linux_os_config {
    transparent_huge_page_enabled = var.text
  }
}

data "azurerm_kubernetes_cluster" "this" {
  name                = var.text
  resource_group_name = var.text
}

data "azurerm_kubernetes_cluster_node_pool" "this" {
  name                    = var.text
  kubernetes_cluster_name = var.text
  resource_group_name     = var.text
}

resource "azurerm_container_group" "this" {
  name                = var.text
  location            = var.text
  os_type             = var.text
  resource_group_name = var.text

  container {
    name   = var.text
    cpu    = var.size
    image  = var.text
    memory = var.size

    liveness_probe {
      http_get {
        scheme = "Http"
      }
    }

    readiness_probe {
      http_get {
        scheme = "Https"
      }
    }
  }
}

resource "azurerm_container_registry" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  sku                 = var.text

  encryption {
    enabled            = true
    key_vault_key_id   = var.text
    identity_client_id = var.text
  }

  retention_policy {
    enabled = true
    days    = 30
  }

  trust_policy {
    enabled = true
  }
}

resource "azurerm_cosmosdb_account" "this" {
  name                            = var.text
  location                        = var.text
  offer_type                      = var.text
  resource_group_name             = var.text
  enable_automatic_failover       = true
  enable_free_tier                = true
  enable_multiple_write_locations = true
  ip_range_filter                 = "10.0.0.0/16,192.0.2.1"

  consistency_policy {
    consistency_level = var.text
  }

  geo_location {
    failover_priority = var.size
    location          = var.text
  }
}

data "azurerm_cosmosdb_account" "this" {
  name                = var.text
  resource_group_name = var.text
}

resource "azurerm_cosmosdb_sql_container" "this" {
  name                = var.text
  account_name        = var.text
  database_name       = var.text
  partition_key_path  = var.text
  resource_group_name = var.text
}

resource "azurerm_mssql_managed_database" "this" {
  name                = var.text
  managed_instance_id = var.text
}

resource "azurerm_mssql_virtual_machine" "this" {
  virtual_machine_id = var.text

  auto_backup {
    retention_period_in_days   = var.size
    storage_account_access_key = var.text
    storage_blob_endpoint      = var.text
    encryption_enabled         = true
    encryption_password        = "example"
  }
}

resource "azurerm_redis_cache" "this" {
  name                = var.text
  capacity            = var.size
  family              = "p"
  location            = var.text
  resource_group_name = var.text
  sku_name            = var.text
  enable_non_ssl_port = true
  redis_version       = "6"

  redis_configuration {
    enable_authentication         = true
    rdb_backup_enabled            = true
    rdb_storage_connection_string = var.text
  }
}

data "azurerm_redis_cache" "this" {
  name                = var.text
  resource_group_name = var.text
}

resource "azurerm_analysis_services_server" "this" {
  name                    = var.text
  location                = var.text
  resource_group_name     = var.text
  sku                     = var.text
  enable_power_bi_service = true
}

resource "azurerm_data_factory_linked_service_azure_blob_storage" "this" {
  name            = var.text
  data_factory_id = var.text
  sas_uri         = var.text

  key_vault_sas_token {
    linked_service_name = var.text
    secret_name         = var.text
  }
}

resource "azurerm_data_factory_linked_service_azure_databricks" "this" {
  name                       = var.text
  adb_domain                 = var.text
  data_factory_id            = var.text
  msi_work_space_resource_id = var.text
  existing_cluster_id        = var.text
}

resource "azurerm_hdinsight_kafka_cluster" "this" {
  name                = var.text
  cluster_version     = var.text
  location            = var.text
  resource_group_name = var.text
  tier                = var.text

  component_version {
    kafka = var.text
  }

  gateway {
    password = var.text
    username = var.text
  }

  roles {
    head_node {
      username = var.text
      vm_size  = var.text
    }

    worker_node {
      number_of_disks_per_node = var.size
      target_instance_count    = var.size
      username                 = var.text
      vm_size                  = var.text
    }

    zookeeper_node {
      username = var.text
      vm_size  = var.text
    }

    kafka_management_node {
      username = var.text
      vm_size  = var.text
    }
  }
}

resource "azurerm_kusto_cluster" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  engine              = var.text

  sku {
    name = var.text
  }
}

resource "azurerm_kusto_attached_database_configuration" "this" {
  name                = var.text
  cluster_name        = var.text
  cluster_resource_id = var.text
  database_name       = var.text
  location            = var.text
  resource_group_name = var.text
}

resource "azurerm_kusto_eventgrid_data_connection" "this" {
  name                         = var.text
  cluster_name                 = var.text
  database_name                = var.text
  eventhub_consumer_group_name = var.text
  eventhub_id                  = var.text
  location                     = var.text
  resource_group_name          = var.text
  storage_account_id           = var.text
  eventgrid_resource_id        = var.text
  managed_identity_resource_id = var.text
}

resource "azurerm_synapse_sql_pool" "this" {
  name                 = var.text
  sku_name             = var.text
  synapse_workspace_id = var.text
}

resource "azurerm_synapse_sql_pool_vulnerability_assessment" "this" {
  sql_pool_security_alert_policy_id = var.text
  storage_container_path            = var.text

  recurring_scans {
  }
}

resource "azurerm_synapse_workspace_vulnerability_assessment" "this" {
  storage_container_path             = var.text
  workspace_security_alert_policy_id = var.text

  recurring_scans {
  }
}

resource "azurerm_synapse_workspace" "this" {
  name                                 = var.text
  location                             = var.text
  resource_group_name                  = var.text
  storage_data_lake_gen2_filesystem_id = var.text
  sql_administrator_login              = var.text

  aad_admin {
    login     = var.text
    object_id = var.text
    tenant_id = var.text
  }

  sql_aad_admin {
    login     = var.text
    object_id = var.text
    tenant_id = var.text
  }
}

resource "azurerm_servicebus_queue" "this" {
  name                      = var.text
  namespace_id              = var.text
  enable_batched_operations = true
  enable_express            = true
  enable_partitioning       = true
}

resource "azurerm_servicebus_topic" "this" {
  name                      = var.text
  namespace_id              = var.text
  enable_batched_operations = true
  enable_express            = true
  enable_partitioning       = true
}

resource "azurerm_servicebus_subscription" "this" {
  name                      = var.text
  max_delivery_count        = var.size
  topic_id                  = var.text
  enable_batched_operations = true
}

resource "azurerm_servicebus_namespace" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  sku                 = var.text
  zone_redundant      = true
  minimum_tls_version = "1.2"
}

resource "azurerm_eventhub_namespace" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  sku                 = var.text
  zone_redundant      = true
  minimum_tls_version = "1.2"
}

resource "azurerm_eventhub" "this" {
  name                = var.text
  message_retention   = var.size
  namespace_name      = azurerm_eventhub_namespace.this.name
  partition_count     = var.size
  resource_group_name = var.text
}

data "azurerm_servicebus_queue" "this" {
  name                = var.text
  namespace_name      = azurerm_servicebus_namespace.this.name
  resource_group_name = var.text
}

data "azurerm_servicebus_topic" "this" {
  name                = var.text
  namespace_name      = azurerm_servicebus_namespace.this.name
  resource_group_name = var.text
}

data "azurerm_servicebus_namespace_authorization_rule" "this" {
  name                = var.text
  namespace_name      = azurerm_servicebus_namespace.this.name
  resource_group_name = var.text
}

data "azurerm_servicebus_namespace_disaster_recovery_config" "this" {
  name                = var.text
  namespace_name      = azurerm_servicebus_namespace.this.name
  resource_group_name = var.text
}

data "azurerm_servicebus_subscription" "this" {
  name                = var.text
  topic_name          = azurerm_servicebus_topic.this.name
  namespace_name      = var.text
  resource_group_name = var.text
}

resource "azurerm_eventgrid_system_topic" "this" {
  name                   = var.text
  location               = var.text
  resource_group_name    = var.text
  source_arm_resource_id = var.text
  topic_type             = var.text
}

resource "azurerm_signalr_service" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  live_trace_enabled  = false

  sku {
    name     = var.text
    capacity = var.size
  }
}

resource "azurerm_monitor_diagnostic_setting" "this" {
  name               = var.text
  target_resource_id = var.text
  storage_account_id = var.text

  log {
    enabled  = true
    category = var.text

    retention_policy {
      enabled = false
    }
  }

  metric {
    category = var.text
    enabled  = true

    retention_policy {
      enabled = true
    }
  }
}

resource "azurerm_monitor_aad_diagnostic_setting" "this" {
  name               = var.text
  storage_account_id = var.text

  log {
    category = var.text
    enabled  = true

    retention_policy {
    }
  }
}

data "azurerm_monitor_diagnostic_categories" "this" {
  resource_id = var.text
}

resource "azurerm_monitor_activity_log_alert" "this" {
  name                = var.text
  resource_group_name = var.text
  scopes              = [var.text]

  criteria {
    category = var.text
  }
}

resource "azurerm_log_analytics_workspace" "this" {
  name                          = var.text
  location                      = var.text
  resource_group_name           = var.text
  local_authentication_disabled = true
}

resource "azurerm_datadog_monitor_sso_configuration" "this" {
  datadog_monitor_id        = var.text
  enterprise_application_id = var.text
  single_sign_on_enabled    = var.text
}

resource "azurerm_key_vault" "this" {
  name                      = var.text
  location                  = var.text
  resource_group_name       = var.text
  sku_name                  = var.text
  tenant_id                 = var.text
  enable_rbac_authorization = true
}

data "azurerm_key_vault" "this" {
  name                = var.text
  resource_group_name = var.text
}

resource "azurerm_federated_identity_credential" "this" {
  name                = var.text
  audience            = [var.text]
  issuer              = var.text
  parent_id           = var.text
  resource_group_name = var.text
  subject             = var.text
}

resource "azurerm_security_center_contact" "this" {
  alert_notifications = true
  alerts_to_admins    = true
  email               = var.text
}

resource "azurerm_sentinel_alert_rule_scheduled" "this" {
  name                       = var.text
  display_name               = var.text
  log_analytics_workspace_id = var.text
  query                      = var.text
  severity                   = var.text

  incident_configuration {
    create_incident = true

    grouping {
      group_by_entities       = [var.text]
      group_by_alert_details  = [var.text]
      group_by_custom_details = [var.text]
    }
  }
}

resource "azurerm_sentinel_alert_rule_fusion" "this" {
  name                       = "BuiltInFusion"
  alert_rule_template_guid   = var.text
  log_analytics_workspace_id = var.text
}

resource "azurerm_application_gateway" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  enable_http2        = true

  backend_address_pool {
    name = var.text
  }

  backend_http_settings {
    name                  = var.text
    cookie_based_affinity = var.text
    port                  = var.size
    protocol              = var.text
  }

  frontend_ip_configuration {
    name = var.text
  }

  frontend_port {
    name = var.text
    port = var.size
  }

  gateway_ip_configuration {
    name      = var.text
    subnet_id = var.text
  }

  http_listener {
    name                           = var.text
    frontend_ip_configuration_name = var.text
    frontend_port_name             = var.text
    protocol                       = var.text
  }

  request_routing_rule {
    name               = var.text
    http_listener_name = var.text
    rule_type          = var.text
  }

  sku {
    name = var.text
    tier = var.text
  }

  ssl_profile {
    name                         = var.text
    verify_client_cert_issuer_dn = true
  }
}

resource "azurerm_cdn_frontdoor_custom_domain" "this" {
  name                     = var.text
  cdn_frontdoor_profile_id = var.text
  host_name                = var.text

  tls {
    minimum_tls_version = var.text
  }
}

resource "azurerm_cdn_frontdoor_origin" "this" {
  name                           = var.text
  cdn_frontdoor_origin_group_id  = var.text
  certificate_name_check_enabled = true
  host_name                      = var.text
  health_probes_enabled          = true
}

resource "azurerm_express_route_connection" "this" {
  name                             = var.text
  express_route_circuit_peering_id = var.text
  express_route_gateway_id         = var.text
  enable_internet_security         = true
}

resource "azurerm_lb_nat_rule" "this" {
  name                           = var.text
  backend_port                   = var.size
  frontend_ip_configuration_name = var.text
  loadbalancer_id                = var.text
  protocol                       = var.text
  resource_group_name            = var.text
  enable_floating_ip             = true
  enable_tcp_reset               = true
}

resource "azurerm_lb_rule" "this" {
  name                           = var.text
  backend_port                   = var.size
  frontend_ip_configuration_name = var.text
  frontend_port                  = var.size
  loadbalancer_id                = var.text
  protocol                       = var.text
  enable_floating_ip             = true
  enable_tcp_reset               = true
}

resource "azurerm_lb_outbound_rule" "this" {
  name                    = var.text
  backend_address_pool_id = var.text
  loadbalancer_id         = var.text
  protocol                = var.text
  enable_tcp_reset        = true
}

data "azurerm_lb_rule" "this" {
  name            = var.text
  loadbalancer_id = var.text
}

resource "azurerm_network_interface" "this" {
  name                          = var.text
  location                      = var.text
  resource_group_name           = var.text
  enable_accelerated_networking = true
  enable_ip_forwarding          = true

  ip_configuration {
    name                          = var.text
    private_ip_address_allocation = var.text
  }
}

data "azurerm_network_interface" "this" {
  name                = var.text
  resource_group_name = var.text
}

resource "azurerm_network_watcher_flow_log" "this" {
  name                      = var.text
  enabled                   = true
  network_security_group_id = var.text
  network_watcher_name      = var.text
  resource_group_name       = var.text
  storage_account_id        = var.text

  retention_policy {
    days    = var.size
    enabled = true
  }
}

resource "azurerm_nginx_deployment" "this" {
  name                     = var.text
  location                 = var.text
  resource_group_name      = var.text
  sku                      = var.text
  diagnose_support_enabled = true
  managed_resource_group   = var.text
}

resource "azurerm_private_link_service" "this" {
  name                                        = var.text
  load_balancer_frontend_ip_configuration_ids = [var.text]
  location                                    = var.text
  resource_group_name                         = var.text
  enable_proxy_protocol                       = true

  nat_ip_configuration {
    name      = var.text
    primary   = true
    subnet_id = var.text
  }
}

data "azurerm_private_link_service" "this" {
  name                = var.text
  resource_group_name = var.text
}

resource "azurerm_dns_zone" "this" {
  name                = var.text
  resource_group_name = var.text

  soa_record {
    email     = var.text
    host_name = var.text
  }
}

resource "azurerm_route_table" "this" {
  name                          = var.text
  location                      = var.text
  resource_group_name           = var.text
  disable_bgp_route_propagation = true
}

resource "azurerm_subnet" "this" {
  name                                           = var.text
  address_prefixes                               = [var.text]
  resource_group_name                            = var.text
  virtual_network_name                           = var.text
  enforce_private_link_endpoint_network_policies = true
  enforce_private_link_service_network_policies  = true
}

resource "azurerm_virtual_network" "this" {
  name                = var.text
  address_space       = [var.text]
  location            = var.text
  resource_group_name = var.text

  subnet {
    address_prefix = var.text
    name           = var.text
  }

  lifecycle {
    ignore_changes = [subnet]
  }
}

resource "azurerm_virtual_network_gateway" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  sku                 = var.text
  type                = var.text
  enable_bgp          = true

  ip_configuration {
    public_ip_address_id = var.text
    subnet_id            = var.text
  }
}

resource "azurerm_virtual_network_gateway_connection" "this" {
  name                       = var.text
  location                   = var.text
  resource_group_name        = var.text
  type                       = var.text
  virtual_network_gateway_id = var.text
  enable_bgp                 = true
}

resource "azurerm_vpn_gateway_nat_rule" "this" {
  name                            = var.text
  resource_group_name             = var.text
  vpn_gateway_id                  = var.text
  external_address_space_mappings = ["192.0.2.0/26", "192.0.2.64/26"]
  internal_address_space_mappings = var.names
}

resource "azurerm_web_application_firewall_policy" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text

  managed_rules {
    managed_rule_set {
      version = var.text

      rule_group_override {
        rule_group_name = var.text
        disabled_rules  = ["920300", "920440"]
      }
    }
  }
}

resource "azurerm_storage_account" "this" {
  name                      = var.text
  account_replication_type  = var.text
  account_tier              = var.text
  location                  = var.text
  resource_group_name       = var.text
  enable_https_traffic_only = true

  static_website {
    index_document = "index.html"
  }

  queue_properties {
    logging {
      delete  = true
      read    = true
      version = var.text
      write   = true
    }

    hour_metrics {
      enabled = true
      version = var.text
    }
  }
}

data "azurerm_storage_account" "this" {
  name                = var.text
  resource_group_name = var.text
}

resource "azurerm_storage_container" "this" {
  name                 = var.text
  storage_account_name = azurerm_storage_account.this.name
}

resource "azurerm_storage_queue" "this" {
  name                 = var.text
  storage_account_name = azurerm_storage_account.this.name
}

resource "azurerm_storage_share" "this" {
  name                 = var.text
  quota                = var.size
  storage_account_name = azurerm_storage_account.this.name
}

resource "azurerm_storage_share_file" "this" {
  name             = var.text
  storage_share_id = azurerm_storage_share.this.id
}

data "azurerm_storage_table_entity" "this" {
  partition_key        = var.text
  row_key              = var.text
  storage_account_name = var.text
  table_name           = azurerm_storage_table.this.name
}

resource "azurerm_storage_table" "this" {
  name                 = var.text
  storage_account_name = var.text
}

resource "azurerm_netapp_volume" "this" {
  name                = var.text
  account_name        = var.text
  location            = var.text
  pool_name           = var.text
  resource_group_name = var.text
  service_level       = var.text
  storage_quota_in_gb = var.size
  subnet_id           = var.text
  volume_path         = var.text

  export_policy_rule {
    allowed_clients   = [var.text]
    rule_index        = var.size
    protocols_enabled = [var.text]
  }
}

resource "azurerm_data_protection_backup_policy_blob_storage" "this" {
  name               = var.text
  retention_duration = var.text
  vault_id           = var.text
}

resource "azurerm_recovery_services_vault" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  sku                 = var.text
  soft_delete_enabled = true
}

resource "azurerm_recovery_services_vault_resource_guard_association" "this" {
  name              = "VaultProxy"
  resource_guard_id = var.text
  vault_id          = var.text
}

resource "azurerm_site_recovery_replicated_vm" "this" {
  name                                      = var.text
  recovery_replication_policy_id            = var.text
  recovery_vault_name                       = var.text
  resource_group_name                       = var.text
  source_recovery_fabric_name               = var.text
  source_recovery_protection_container_name = var.text
  source_vm_id                              = var.text
  target_recovery_fabric_id                 = var.text
  target_recovery_protection_container_id   = var.text
  target_resource_group_id                  = var.text

  network_interface {
    is_primary = true
  }
}

resource "azurerm_automation_account" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  sku_name            = var.text

  encryption {
    key_vault_key_id = var.text
    key_source       = "Microsoft.Keyvault"
  }
}

resource "azurerm_bot_channel_ms_teams" "this" {
  bot_name            = var.text
  location            = var.text
  resource_group_name = var.text
  enable_calling      = true
}

resource "azurerm_bot_channel_web_chat" "this" {
  bot_name            = var.text
  location            = var.text
  resource_group_name = var.text
  site_names          = [var.text]
}

resource "azurerm_bot_channels_registration" "this" {
  name                     = var.text
  location                 = var.text
  microsoft_app_id         = var.text
  resource_group_name      = var.text
  sku                      = var.text
  isolated_network_enabled = true
}

resource "azurerm_bot_connection" "this" {
  name                  = var.text
  bot_name              = var.text
  client_id             = var.text
  client_secret         = var.text
  location              = var.text
  resource_group_name   = var.text
  service_provider_name = var.text
  tags                  = { key = var.text }
}

resource "azurerm_cognitive_deployment" "this" {
  name                 = var.text
  cognitive_account_id = var.text

  model {
    name    = var.text
    format  = var.text
    version = var.text
  }

  scale {
    type = var.text
  }
}

resource "azurerm_dev_test_lab" "this" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  storage_type        = var.text
}

resource "azurerm_machine_learning_compute_instance" "this" {
  name                          = var.text
  location                      = var.text
  machine_learning_workspace_id = var.text
  virtual_machine_size          = var.text
}

resource "azurerm_spring_cloud_gateway_route_config" "this" {
  name                    = var.text
  spring_cloud_gateway_id = var.text
}

resource "azurerm_active_directory_domain_service_replica_set" "this" {
  domain_service_id = var.text
  location          = var.text
  subnet_id         = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_api_management_gateway_api" "this" {
  api_id     = var.text
  gateway_id = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_backup_container_storage_account" "this" {
  recovery_vault_name = var.text
  resource_group_name = var.text
  storage_account_id  = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_cdn_frontdoor_rule_set" "this" {
  name                     = var.text
  cdn_frontdoor_profile_id = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_log_analytics_saved_search" "this" {
  name                       = var.text
  category                   = var.text
  display_name               = var.text
  log_analytics_workspace_id = var.text
  query                      = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_machine_learning_inference_cluster" "this" {
  name                          = var.text
  kubernetes_cluster_id         = var.text
  location                      = var.text
  machine_learning_workspace_id = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_network_interface_application_security_group_association" "this" {
  application_security_group_id = var.text
  network_interface_id          = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_network_interface_backend_address_pool_association" "this" {
  backend_address_pool_id = var.text
  ip_configuration_name   = var.text
  network_interface_id    = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_postgresql_flexible_server_active_directory_administrator" "this" {
  object_id           = var.text
  principal_name      = var.text
  principal_type      = var.text
  resource_group_name = var.text
  server_name         = var.text
  tenant_id           = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_redis_linked_server" "this" {
  linked_redis_cache_id       = var.text
  linked_redis_cache_location = var.text
  resource_group_name         = var.text
  server_role                 = var.text
  target_redis_cache_name     = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_virtual_desktop_workspace_application_group_association" "this" {
  application_group_id = var.text
  workspace_id         = var.text

  timeouts {
    update = "30m"
  }
}

resource "azurerm_virtual_hub_bgp_connection" "this" {
  name           = var.text
  peer_asn       = var.size
  peer_ip        = var.text
  virtual_hub_id = var.text

  timeouts {
    update = "30m"
  }
}

data "azurerm_eventgrid_domain" "this" {
  name                = var.text
  resource_group_name = var.text
  tags                = { key = var.text }
}

data "azurerm_eventgrid_topic" "this" {
  name                = var.text
  resource_group_name = var.text
  tags                = { key = var.text }
}

data "azurerm_logic_app_standard" "this" {
  name                = var.text
  resource_group_name = var.text
  tags                = { key = var.text }
}

data "azurerm_network_ddos_protection_plan" "this" {
  name                = var.text
  resource_group_name = var.text
  tags                = { key = var.text }
}

resource "azurerm_api_management_api" "soap" {
  name                = var.text
  api_management_name = var.text
  resource_group_name = var.text
  revision            = var.text
  soap_pass_through   = true
}

resource "azurerm_container_registry" "off" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  sku                 = var.text

  encryption {
    enabled            = false
    key_vault_key_id   = var.text
    identity_client_id = var.text
  }

  retention_policy {
    enabled = false
  }
}

resource "azurerm_container_registry" "default_days" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  sku                 = var.text

  retention_policy {
    enabled = true
  }
}

resource "azurerm_signalr_service" "traced" {
  name                = var.text
  location            = var.text
  resource_group_name = var.text
  live_trace_enabled  = true

  sku {
    name     = var.text
    capacity = var.size
  }
}

resource "azurerm_subnet" "enabled" {
  name                                      = var.text
  address_prefixes                          = [var.text]
  resource_group_name                       = var.text
  virtual_network_name                      = var.text
  private_endpoint_network_policies_enabled = false
}

resource "azurerm_subnet" "unset" {
  name                 = var.text
  address_prefixes     = [var.text]
  resource_group_name  = var.text
  virtual_network_name = var.text
}

resource "azurerm_storage_share_file" "by_url" {
  name             = var.text
  storage_share_id = var.text
}

locals {
  reads = [
    toset(flatten(data.azurerm_linux_web_app.this.site_config[*].auto_heal_setting[*].trigger[*].status_code[*].win32_status)),
    toset(flatten(data.azurerm_windows_web_app.this.site_config[*].auto_heal_setting[*].trigger[*].status_code[*].win32_status)),
    data.azurerm_kubernetes_cluster.this.agent_pool_profile[*].enable_auto_scaling,
    data.azurerm_kubernetes_cluster.this.agent_pool_profile[*].enable_node_public_ip,
    data.azurerm_kubernetes_cluster_node_pool.this.enable_auto_scaling,
    data.azurerm_kubernetes_cluster_node_pool.this.enable_node_public_ip,
    data.azurerm_cosmosdb_account.this.enable_automatic_failover,
    data.azurerm_cosmosdb_account.this.enable_free_tier,
    data.azurerm_cosmosdb_account.this.enable_multiple_write_locations,
    data.azurerm_redis_cache.this.enable_non_ssl_port,
    data.azurerm_redis_cache.this.redis_configuration[*].enable_authentication,
    azurerm_eventgrid_system_topic.this.metric_arm_resource_id,
    data.azurerm_monitor_diagnostic_categories.this.logs,
    data.azurerm_key_vault.this.enable_rbac_authorization,
    data.azurerm_lb_rule.this.enable_floating_ip,
    data.azurerm_lb_rule.this.enable_tcp_reset,
    data.azurerm_network_interface.this.enable_accelerated_networking,
    data.azurerm_network_interface.this.enable_ip_forwarding,
    data.azurerm_private_link_service.this.enable_proxy_protocol,
    data.azurerm_storage_account.this.enable_https_traffic_only,
  ]
}
