# One use of each safe step. cloud.json has the new names, which a refresh on version 4 fills in.

terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.0"
    }
  }
}

locals {
  group = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/main"
}

provider "azurerm" {
  skip_provider_registration = true

  features {}
}

variable "on" {
  type    = bool
  default = true
}

variable "unset" {
  default = null
}

variable "logs" {
  type    = map(bool)
  default = { AuditEvent = true, Other = false }
}

resource "azurerm_api_management" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  publisher_email     = "team@example.com"
  publisher_name      = "example"
  sku_name            = "Developer_1"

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
      host_name    = "www.example.com"
      key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
    }

    management {
      host_name    = "www.example.com"
      key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
    }

    portal {
      host_name    = "www.example.com"
      key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
    }

    proxy {
      host_name    = "www.example.com"
      key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
    }

    scm {
      host_name    = "www.example.com"
      key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
    }
  }
}

resource "azurerm_api_management_custom_domain" "this" {
  api_management_id = "${local.group}/providers/Microsoft.ApiManagement/service/main"

  developer_portal {
    host_name    = "www.example.com"
    key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
  }

  management {
    host_name    = "www.example.com"
    key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
  }

  portal {
    host_name    = "www.example.com"
    key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
  }

  gateway {
    host_name    = "www.example.com"
    key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
  }

  scm {
    host_name    = "www.example.com"
    key_vault_id = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
  }
}

resource "azurerm_application_gateway" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  enable_http2        = true

  sku {
    name     = "Standard_v2"
    tier     = "Standard_v2"
    capacity = 1
  }

  ssl_profile {
    name                         = "example"
    verify_client_cert_issuer_dn = true
  }

  backend_http_settings {
    name                  = "example"
    port                  = 1
    cookie_based_affinity = "Disabled"
    protocol              = "Http"
  }

  http_listener {
    name                           = "example"
    frontend_ip_configuration_name = "example"
    frontend_port_name             = "example"
    protocol                       = "Http"
  }

  request_routing_rule {
    name               = "example"
    http_listener_name = "example"
    rule_type          = "Basic"
    priority           = 1
  }

  backend_address_pool {
    name = "example"
  }

  frontend_ip_configuration {
    name = "example"
  }

  frontend_port {
    name = "example"
    port = 1
  }

  gateway_ip_configuration {
    name      = "example"
    subnet_id = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/main"
  }
}

resource "azurerm_automation_account" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  sku_name            = "Basic"

  encryption {
    key_source       = "Microsoft.Keyvault"
    key_vault_key_id = "https://main.vault.azure.net/keys/main/0123456789abcdef0123456789abcdef"
  }
}

resource "azurerm_bot_channel_ms_teams" "this" {
  resource_group_name = "main"
  location            = "westeurope"
  bot_name            = "example"
  enable_calling      = true
}

resource "azurerm_cdn_frontdoor_custom_domain" "this" {
  name                     = "example"
  cdn_frontdoor_profile_id = "${local.group}/providers/Microsoft.Cdn/profiles/main"
  host_name                = "www.example.com"

  tls {
    minimum_tls_version = "TLS12"
  }
}

resource "azurerm_container_group" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  os_type             = "Linux"
  network_profile_id  = "${local.group}/providers/Microsoft.Network/networkProfiles/main"

  container {
    name   = "example"
    cpu    = 1
    image  = "example"
    memory = 1

    liveness_probe {
      http_get {
        port   = 80
        scheme = "Http"
      }
    }

    readiness_probe {
      http_get {
        port   = 80
        scheme = "Http"
      }
    }

    ports {
      port = 80
    }
  }
}

resource "azurerm_data_factory_linked_service_azure_blob_storage" "this" {
  name            = "example"
  data_factory_id = "${local.group}/providers/Microsoft.DataFactory/factories/main"
  sas_uri         = "https://main.blob.core.windows.net"

  key_vault_sas_token {
    linked_service_name = "vault"
    secret_name         = "token"
  }
}

resource "azurerm_data_factory_linked_service_azure_databricks" "this" {
  name                       = "example"
  data_factory_id            = "${local.group}/providers/Microsoft.DataFactory/factories/main"
  adb_domain                 = "https://adb.example.com"
  existing_cluster_id        = "main"
  msi_work_space_resource_id = "${local.group}/providers/Microsoft.Databricks/workspaces/main"
}

resource "azurerm_datadog_monitor_sso_configuration" "this" {
  datadog_monitor_id        = "${local.group}/providers/Microsoft.Datadog/monitors/main"
  single_sign_on_enabled    = "Enable"
  enterprise_application_id = "11111111-1111-1111-1111-111111111111"
}

resource "azurerm_eventgrid_system_topic" "this" {
  name                   = "example"
  resource_group_name    = "main"
  location               = "westeurope"
  source_arm_resource_id = "${local.group}/providers/Microsoft.Storage/storageAccounts/main"
  topic_type             = "Microsoft.Storage.StorageAccounts"
}

output "metric" {
  value = azurerm_eventgrid_system_topic.this.metric_arm_resource_id
}

resource "azurerm_eventhub_namespace" "this" {
  resource_group_name = "main"
  location            = "westeurope"
  name                = "main-hubs"
  sku                 = "Standard"
  minimum_tls_version = "1.2"
}

resource "azurerm_eventhub" "this" {
  name                = "example"
  partition_count     = 1
  namespace_name      = azurerm_eventhub_namespace.this.name
  resource_group_name = "main"
  message_retention   = 1
}

resource "azurerm_express_route_connection" "this" {
  name                             = "example"
  express_route_circuit_peering_id = "${local.group}/providers/Microsoft.Network/expressRouteCircuits/main/peerings/AzurePrivatePeering"
  express_route_gateway_id         = "${local.group}/providers/Microsoft.Network/expressRouteGateways/main"
  enable_internet_security         = true
}

resource "azurerm_federated_identity_credential" "this" {
  name                = "example"
  audience            = ["example"]
  issuer              = "example"
  subject             = "example"
  parent_id           = "${local.group}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/main"
  resource_group_name = "main"
}

resource "azurerm_key_vault" "this" {
  name                      = "example"
  resource_group_name       = "main"
  location                  = "westeurope"
  tenant_id                 = "11111111-1111-1111-1111-111111111111"
  sku_name                  = "standard"
  enable_rbac_authorization = true
}

resource "azurerm_kusto_attached_database_configuration" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  cluster_name        = "example"
  database_name       = "example"
  cluster_resource_id = "${local.group}/providers/Microsoft.Kusto/clusters/other"
}

resource "azurerm_kusto_eventgrid_data_connection" "this" {
  name                         = "example"
  resource_group_name          = "main"
  location                     = "westeurope"
  cluster_name                 = "example"
  database_name                = "example"
  eventhub_consumer_group_name = "example"
  eventhub_id                  = "${local.group}/providers/Microsoft.EventHub/namespaces/main-hubs/eventhubs/main"
  storage_account_id           = "${local.group}/providers/Microsoft.Storage/storageAccounts/main"
  eventgrid_resource_id        = "${local.group}/providers/Microsoft.Storage/storageAccounts/main/providers/Microsoft.EventGrid/eventSubscriptions/main"
  managed_identity_resource_id = "${local.group}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/main"
}

resource "azurerm_lb_nat_rule" "this" {
  name                           = "example"
  resource_group_name            = "main"
  backend_port                   = 1
  frontend_ip_configuration_name = "example"
  loadbalancer_id                = "${local.group}/providers/Microsoft.Network/loadBalancers/main"
  protocol                       = "Tcp"
  frontend_port                  = 22
  enable_floating_ip             = true
  enable_tcp_reset               = true
}

resource "azurerm_lb_rule" "this" {
  name                           = "example"
  backend_port                   = 1
  frontend_ip_configuration_name = "example"
  frontend_port                  = 1
  loadbalancer_id                = "${local.group}/providers/Microsoft.Network/loadBalancers/main"
  protocol                       = "Tcp"
  enable_floating_ip             = true
  enable_tcp_reset               = true
}

resource "azurerm_lb_outbound_rule" "this" {
  name                    = "example"
  backend_address_pool_id = "${local.group}/providers/Microsoft.Network/loadBalancers/main/backendAddressPools/main"
  loadbalancer_id         = "${local.group}/providers/Microsoft.Network/loadBalancers/main"
  protocol                = "Tcp"
  enable_tcp_reset        = true
}

resource "azurerm_linux_virtual_machine" "this" {
  name                            = "example"
  resource_group_name             = "main"
  location                        = "westeurope"
  size                            = "Standard_D2s_v3"
  disable_password_authentication = false
  network_interface_ids           = ["${local.group}/providers/Microsoft.Network/networkInterfaces/main"]
  admin_username                  = "operator"
  admin_password                  = "Not-a-secret-1"

  source_image_reference {
    publisher = "Canonical"
    offer     = "ubuntu"
    sku       = "22_04-lts"
    version   = "latest"
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
}

resource "azurerm_windows_virtual_machine" "this" {
  name                     = "example"
  resource_group_name      = "main"
  location                 = "westeurope"
  size                     = "Standard_D2s_v3"
  enable_automatic_updates = false
  network_interface_ids    = ["${local.group}/providers/Microsoft.Network/networkInterfaces/main"]
  admin_username           = "operator"
  admin_password           = "Not-a-secret-1"

  source_image_reference {
    publisher = "Canonical"
    offer     = "ubuntu"
    sku       = "22_04-lts"
    version   = "latest"
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
}

resource "azurerm_log_analytics_workspace" "this" {
  name                          = "example"
  resource_group_name           = "main"
  location                      = "westeurope"
  local_authentication_disabled = true
}

resource "azurerm_monitor_diagnostic_setting" "metrics" {
  name                       = "example"
  target_resource_id         = "${local.group}/providers/Microsoft.KeyVault/vaults/main"
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"

  enabled_log {
    category = "AuditEvent"

    retention_policy {
      enabled = false
    }
  }

  metric {
    category = "AllMetrics"
    enabled  = true

    retention_policy {
      enabled = false
    }
  }

  metric {
    category = "Other"
    enabled  = false
  }
}

resource "azurerm_mssql_virtual_machine" "this" {
  virtual_machine_id = "${local.group}/providers/Microsoft.Compute/virtualMachines/main"

  auto_backup {
    retention_period_in_days   = 1
    storage_account_access_key = "bW9jaw=="
    encryption_enabled         = true
    encryption_password        = "Not-a-secret-1"
    storage_blob_endpoint      = "https://main.blob.core.windows.net/"
  }
}

resource "azurerm_netapp_volume" "this" {
  name                       = "example"
  resource_group_name        = "main"
  location                   = "westeurope"
  account_name               = "example"
  pool_name                  = "example"
  subnet_id                  = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/main"
  volume_path                = "example"
  service_level              = "Standard"
  storage_quota_in_gb        = 100
  snapshot_directory_visible = true

  export_policy_rule {
    rule_index        = 1
    allowed_clients   = ["10.0.0.0/8"]
    protocols_enabled = ["NFSv3"]
  }
}

resource "azurerm_network_watcher_flow_log" "this" {
  name                      = "example"
  resource_group_name       = "main"
  enabled                   = true
  network_watcher_name      = "example"
  storage_account_id        = "${local.group}/providers/Microsoft.Storage/storageAccounts/main"
  network_security_group_id = "${local.group}/providers/Microsoft.Network/networkSecurityGroups/main"
  version                   = 2

  retention_policy {
    days    = 1
    enabled = true
  }
}

resource "azurerm_private_link_service" "this" {
  name                                        = "example"
  resource_group_name                         = "main"
  location                                    = "westeurope"
  enable_proxy_protocol                       = true
  load_balancer_frontend_ip_configuration_ids = ["${local.group}/providers/Microsoft.Network/loadBalancers/main/frontendIPConfigurations/main"]

  nat_ip_configuration {
    name      = "example"
    primary   = true
    subnet_id = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/main"
  }
}

resource "azurerm_recovery_services_vault" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  sku                 = "Standard"
  soft_delete_enabled = true
}

resource "azurerm_sentinel_alert_rule_fusion" "this" {
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"
  name                       = "BuiltInFusion"
  alert_rule_template_guid   = "11111111-1111-1111-1111-111111111111"
}

resource "azurerm_signalr_service" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  live_trace_enabled  = false

  sku {
    capacity = 1
    name     = "Free_F1"
  }
}

resource "azurerm_storage_share_file" "this" {
  name             = "example"
  storage_share_id = "https://main.file.core.windows.net/example"
}

resource "azurerm_virtual_network_gateway" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  sku                 = "VpnGw1"
  type                = "Vpn"
  enable_bgp          = true

  ip_configuration {
    public_ip_address_id = "${local.group}/providers/Microsoft.Network/publicIPAddresses/main"
    subnet_id            = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/GatewaySubnet"
  }
}

resource "azurerm_virtual_network_gateway_connection" "this" {
  name                       = "example"
  resource_group_name        = "main"
  location                   = "westeurope"
  virtual_network_gateway_id = "${local.group}/providers/Microsoft.Network/virtualNetworkGateways/main"
  type                       = "IPsec"
  enable_bgp                 = true
}

resource "azurerm_analysis_services_server" "this" {
  name                      = "example"
  resource_group_name       = "main"
  location                  = "westeurope"
  sku                       = "S0"
  enable_power_bi_service   = true
  querypool_connection_mode = "All"
}

resource "azurerm_analysis_services_server" "firewalled" {
  name                      = "example"
  resource_group_name       = "main"
  location                  = "westeurope"
  sku                       = "S0"
  querypool_connection_mode = "All"

  ipv4_firewall_rule {
    name        = "example"
    range_start = "10.0.0.1"
    range_end   = "10.0.0.2"
  }
}

resource "azurerm_api_management_api" "this" {
  name                = "example"
  resource_group_name = "main"
  api_management_name = "example"
  revision            = "example"
  display_name        = "Example"
  protocols           = ["https"]
  soap_pass_through   = false
}

resource "azurerm_api_management_api" "soap" {
  name                = "example"
  resource_group_name = "main"
  api_management_name = "example"
  revision            = "example"
  display_name        = "Example"
  protocols           = ["https"]
  soap_pass_through   = var.on
}

resource "azurerm_api_management_diagnostic" "this" {
  resource_group_name      = "main"
  api_management_name      = "example"
  identifier               = "applicationinsights"
  api_management_logger_id = "${local.group}/providers/Microsoft.ApiManagement/service/main/loggers/main"
}

resource "azurerm_automation_software_update_configuration" "linux" {
  name                  = "example"
  automation_account_id = "${local.group}/providers/Microsoft.Automation/automationAccounts/main"
  operating_system      = "Linux"
  duration              = "PT2H"

  linux {
    classification_included = "Security"
    reboot                  = "Never"
  }

  schedule {
    frequency  = "Week"
    is_enabled = true
  }
}

resource "azurerm_automation_software_update_configuration" "windows" {
  name                  = "example"
  automation_account_id = "${local.group}/providers/Microsoft.Automation/automationAccounts/main"
  operating_system      = "Windows"
  duration              = "PT2H"

  windows {
    classification_included = "Security"
    reboot                  = "Never"
  }

  schedule {
    frequency  = "Week"
    is_enabled = true
  }
}

output "error" {
  value = azurerm_automation_software_update_configuration.linux.error_meesage
}

resource "azurerm_bot_channel_web_chat" "this" {
  resource_group_name = "main"
  location            = "westeurope"
  bot_name            = "example"
  site_names          = ["main"]
}

resource "azurerm_bot_channels_registration" "this" {
  name                     = "example"
  resource_group_name      = "main"
  location                 = "westeurope"
  microsoft_app_id         = "11111111-1111-1111-1111-111111111111"
  sku                      = "F0"
  isolated_network_enabled = true
  icon_url                 = "https://example.com/icon.png"
}

resource "azurerm_cdn_frontdoor_origin" "this" {
  name                           = "example"
  cdn_frontdoor_origin_group_id  = "${local.group}/providers/Microsoft.Cdn/profiles/main/originGroups/main"
  certificate_name_check_enabled = true
  host_name                      = "www.example.com"
  health_probes_enabled          = false
}

resource "azurerm_cognitive_deployment" "this" {
  name                 = "example"
  cognitive_account_id = "${local.group}/providers/Microsoft.CognitiveServices/accounts/main"

  model {
    name    = "example"
    version = "1.0"
    format  = "OpenAI"
  }

  scale {
    type = "Standard"
  }
}

resource "azurerm_container_registry" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  sku                 = "Premium"

  encryption {
    enabled            = var.on
    key_vault_key_id   = "https://main.vault.azure.net/keys/main"
    identity_client_id = "11111111-1111-1111-1111-111111111111"
  }

  retention_policy {
    enabled = true
  }

  trust_policy {
    enabled = true
  }
}

resource "azurerm_container_registry" "days" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  sku                 = "Premium"

  encryption {
    enabled            = false
    key_vault_key_id   = "https://main.vault.azure.net/keys/main"
    identity_client_id = "11111111-1111-1111-1111-111111111111"
  }

  retention_policy {
    enabled = true
    days    = 30
  }
}

resource "azurerm_cosmosdb_sql_container" "this" {
  name                = "example"
  resource_group_name = "main"
  account_name        = "example"
  database_name       = "example"
  partition_key_path  = "/id"
}

resource "azurerm_data_protection_backup_policy_blob_storage" "this" {
  name               = "example"
  vault_id           = "${local.group}/providers/Microsoft.DataProtection/backupVaults/main"
  retention_duration = "P30D"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_dns_zone" "this" {
  resource_group_name = "main"
  name                = "example.com"

  soa_record {
    email     = "team.example.com"
    host_name = "ns1.example.com"
  }
}

resource "azurerm_hdinsight_kafka_cluster" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  cluster_version     = "4.0"
  tier                = "Standard"

  roles {
    head_node {
      username = "operator"
      vm_size  = "Standard_D3_V2"
      password = "Not-a-secret-1"
    }

    worker_node {
      number_of_disks_per_node = 1
      username                 = "operator"
      vm_size                  = "Standard_D3_V2"
      password                 = "Not-a-secret-1"
      target_instance_count    = 3
    }

    zookeeper_node {
      username = "operator"
      vm_size  = "Standard_D3_V2"
      password = "Not-a-secret-1"
    }

    kafka_management_node {
      username = "operator"
      vm_size  = "Standard_D3_V2"
      password = "Not-a-secret-1"
    }
  }

  rest_proxy {
    security_group_name = "example"
    security_group_id   = "11111111-1111-1111-1111-111111111111"
  }

  component_version {
    kafka = "example"
  }

  gateway {
    password = "Not-a-secret-1"
    username = "operator"
  }
}

resource "azurerm_kubernetes_cluster" "this" {
  name                            = "example"
  resource_group_name             = "main"
  location                        = "westeurope"
  dns_prefix                      = "main"
  node_os_channel_upgrade         = "None"
  automatic_channel_upgrade       = "patch"
  api_server_authorized_ip_ranges = ["10.0.0.0/8"]
  enable_pod_security_policy      = false
  public_network_access_enabled   = true

  identity {
    type = "SystemAssigned"
  }

  auto_scaler_profile {
    scan_interval = "20s"
  }

  default_node_pool {
    name                    = "example"
    vm_size                 = "Standard_D2s_v3"
    node_taints             = []
    enable_auto_scaling     = true
    enable_host_encryption  = true
    enable_node_public_ip   = true
    custom_ca_trust_enabled = false
    min_count               = 1
    max_count               = 2

    kubelet_config {
      container_log_max_line = 10
    }

    linux_os_config {
      transparent_huge_page_enabled = "never"
    }
  }

  network_profile {
    network_plugin      = "azure"
    network_plugin_mode = "Overlay"
    docker_bridge_cidr  = "172.17.0.1/16"
    ebpf_data_plane     = "cilium"
  }

  storage_profile {
    disk_driver_version = "v1"
  }

  web_app_routing {
    dns_zone_id = "${local.group}/providers/Microsoft.Network/dnsZones/example.com"
  }

  azure_active_directory_role_based_access_control {
    managed            = true
    azure_rbac_enabled = true
  }
}

resource "azurerm_kubernetes_cluster" "integrated" {
  name                    = "example"
  resource_group_name     = "main"
  location                = "westeurope"
  dns_prefix              = "main"
  node_os_channel_upgrade = "None"

  identity {
    type = "SystemAssigned"
  }

  default_node_pool {
    name       = "example"
    vm_size    = "Standard_D2s_v3"
    node_count = 1
  }

  api_server_access_profile {
    vnet_integration_enabled = true
    subnet_id                = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/main"
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "this" {
  name                    = "example"
  kubernetes_cluster_id   = "${local.group}/providers/Microsoft.ContainerService/managedClusters/main"
  vm_size                 = "Standard_D2s_v3"
  enable_auto_scaling     = true
  enable_host_encryption  = true
  enable_node_public_ip   = true
  custom_ca_trust_enabled = false
  min_count               = 1
  max_count               = 2

  kubelet_config {
    container_log_max_line = 10
  }

  linux_os_config {
    transparent_huge_page_enabled = "never"
  }
}

resource "azurerm_kusto_cluster" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  language_extensions = ["PYTHON", "R"]

  sku {
    name = "Standard_D13_v2"
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "this" {
  name                         = "example"
  resource_group_name          = "main"
  location                     = "westeurope"
  admin_username               = "operator"
  sku                          = "Standard_D2s_v3"
  instances                    = 1
  admin_password               = "Not-a-secret-1"
  extension_operations_enabled = true
  scale_in_policy              = "NewestVM"

  source_image_reference {
    publisher = "Canonical"
    offer     = "ubuntu"
    sku       = "22_04-lts"
    version   = "latest"
  }

  gallery_applications {
    package_reference_id             = "${local.group}/providers/Microsoft.Compute/galleries/main/applications/main/versions/1.0.0"
    configuration_reference_blob_uri = "https://main.blob.core.windows.net/apps/config"
  }

  terminate_notification {
    enabled = true
  }

  network_interface {
    name = "example"

    ip_configuration {
      name = "example"
    }
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
}

resource "azurerm_linux_web_app" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  service_plan_id     = "${local.group}/providers/Microsoft.Web/serverfarms/main"

  site_config {
    auto_heal_enabled = var.on

    auto_heal_setting {
      action {
        action_type = "Recycle"
      }

      trigger {
        status_code {
          count             = 1
          interval          = "00:01:00"
          status_code_range = "500"
          win32_status      = "5"
        }
      }
    }
  }
}

resource "azurerm_linux_web_app_slot" "this" {
  name           = "example"
  app_service_id = "${local.group}/providers/Microsoft.Web/sites/main"

  site_config {
    auto_heal_enabled = var.on

    auto_heal_setting {
      action {
        action_type = "Recycle"
      }

      trigger {
        status_code {
          count             = 1
          interval          = "00:01:00"
          status_code_range = "500"
          win32_status      = "5"
        }
      }
    }
  }
}

resource "azurerm_windows_virtual_machine_scale_set" "this" {
  name                         = "example"
  resource_group_name          = "main"
  location                     = "westeurope"
  admin_username               = "operator"
  sku                          = "Standard_D2s_v3"
  instances                    = 1
  admin_password               = "Not-a-secret-1"
  extension_operations_enabled = true
  scale_in_policy              = "NewestVM"

  source_image_reference {
    publisher = "Canonical"
    offer     = "ubuntu"
    sku       = "22_04-lts"
    version   = "latest"
  }

  gallery_applications {
    package_reference_id             = "${local.group}/providers/Microsoft.Compute/galleries/main/applications/main/versions/1.0.0"
    configuration_reference_blob_uri = "https://main.blob.core.windows.net/apps/config"
  }

  terminate_notification {
    enabled = true
  }

  network_interface {
    name = "example"

    ip_configuration {
      name = "example"
    }
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }
}

resource "azurerm_windows_web_app" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  service_plan_id     = "${local.group}/providers/Microsoft.Web/serverfarms/main"

  site_config {
    auto_heal_enabled = var.on

    auto_heal_setting {
      action {
        action_type = "Recycle"
      }

      trigger {
        status_code {
          count             = 1
          interval          = "00:01:00"
          status_code_range = "500"
          win32_status      = "5"
        }
      }
    }
  }
}

resource "azurerm_windows_web_app_slot" "this" {
  name           = "example"
  app_service_id = "${local.group}/providers/Microsoft.Web/sites/main"

  site_config {
    auto_heal_enabled = var.on

    auto_heal_setting {
      action {
        action_type = "Recycle"
      }

      trigger {
        status_code {
          count             = 1
          interval          = "00:01:00"
          status_code_range = "500"
          win32_status      = "5"
        }
      }
    }
  }
}

resource "azurerm_linux_function_app" "this" {
  name                 = "example"
  resource_group_name  = "main"
  location             = "westeurope"
  service_plan_id      = "${local.group}/providers/Microsoft.Web/serverfarms/main"
  storage_account_name = "main"

  site_config {}
}

resource "azurerm_windows_function_app" "this" {
  name                 = "example"
  resource_group_name  = "main"
  location             = "westeurope"
  service_plan_id      = "${local.group}/providers/Microsoft.Web/serverfarms/main"
  storage_account_name = "main"

  site_config {}
}

resource "azurerm_log_analytics_cluster" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"

  identity {
    type = "SystemAssigned"
  }
}

resource "azurerm_logic_app_standard" "this" {
  name                       = "example"
  resource_group_name        = "main"
  location                   = "westeurope"
  app_service_plan_id        = "${local.group}/providers/Microsoft.Web/serverfarms/main"
  storage_account_access_key = "bW9jaw=="
  storage_account_name       = "example"

  site_config {
    ip_restriction     = [{ action = "Allow", headers = [], ip_address = "10.0.0.0/8", name = "office", priority = 1, service_tag = null, virtual_network_subnet_id = null }]
    scm_ip_restriction = [{ action = "Allow", headers = [], ip_address = "10.0.0.0/8", name = "office", priority = 1, service_tag = null, virtual_network_subnet_id = null }]
  }
}

resource "azurerm_machine_learning_compute_instance" "this" {
  name                          = "example"
  machine_learning_workspace_id = "${local.group}/providers/Microsoft.MachineLearningServices/workspaces/main"
  virtual_machine_size          = "STANDARD_DS2_V2"
  location                      = "westeurope"
}

resource "azurerm_managed_disk" "this" {
  name                 = "example"
  resource_group_name  = "main"
  location             = "westeurope"
  storage_account_type = "Standard_LRS"
  create_option        = "Empty"
  disk_size_gb         = 1

  encryption_settings {
    enabled = true

    disk_encryption_key {
      secret_url      = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
      source_vault_id = "${local.group}/providers/Microsoft.KeyVault/vaults/main"
    }
  }
}

resource "azurerm_snapshot" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  create_option       = "Copy"

  encryption_settings {
    enabled = true

    disk_encryption_key {
      secret_url      = "https://main.vault.azure.net/secrets/site/0123456789abcdef0123456789abcdef"
      source_vault_id = "${local.group}/providers/Microsoft.KeyVault/vaults/main"
    }
  }
}

resource "azurerm_maps_account" "this" {
  name                = "example"
  resource_group_name = "main"
  sku_name            = "G2"
}

resource "azurerm_monitor_aad_diagnostic_setting" "logs" {
  name                       = "example"
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"

  log {
    category = "AuditLogs"
    enabled  = var.on

    retention_policy {
      enabled = false
    }
  }

  log {
    category = "SignInLogs"
    enabled  = false

    retention_policy {
      enabled = false
    }
  }
}

resource "azurerm_monitor_diagnostic_setting" "logs" {
  name                       = "example"
  target_resource_id         = "${local.group}/providers/Microsoft.KeyVault/vaults/main"
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"

  log {
    category = "AuditLogs"
    enabled  = var.on

    retention_policy {
      enabled = false
    }
  }

  log {
    category = "SignInLogs"
    enabled  = false

    retention_policy {
      enabled = false
    }
  }
}

resource "azurerm_monitor_diagnostic_setting" "dynamic" {
  name                       = "example"
  target_resource_id         = local.group
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"

  dynamic "log" {
    for_each = var.logs
    content {
      category = log.key
      enabled  = log.value
    }
  }
}

resource "azurerm_monitor_action_group" "this" {
  name                = "example"
  resource_group_name = "main"
  short_name          = "example"

  event_hub_receiver {
    name         = "example"
    event_hub_id = "${local.group}/providers/Microsoft.EventHub/namespaces/main-hubs/eventhubs/main"
  }
}

resource "azurerm_monitor_activity_log_alert" "this" {
  name                = "example"
  resource_group_name = "main"
  scopes              = [local.group]

  criteria {
    category = "Policy"
  }
}

resource "azurerm_network_interface" "this" {
  name                          = "example"
  resource_group_name           = "main"
  location                      = "westeurope"
  enable_accelerated_networking = true
  enable_ip_forwarding          = true

  ip_configuration {
    name                          = "example"
    private_ip_address_allocation = "Dynamic"
  }
}

resource "azurerm_recovery_services_vault_resource_guard_association" "this" {
  name              = "VaultProxy"
  vault_id          = "${local.group}/providers/Microsoft.RecoveryServices/vaults/main"
  resource_guard_id = "${local.group}/providers/Microsoft.DataProtection/resourceGuards/main"
}

resource "azurerm_redis_cache" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  capacity            = 1
  family              = "p"
  sku_name            = "Premium"
  redis_version       = "6"
  minimum_tls_version = "1.2"
  enable_non_ssl_port = true

  redis_configuration {
    enable_authentication         = true
    rdb_storage_connection_string = "example"
  }
}

resource "azurerm_redis_enterprise_database" "this" {
  name                = "default"
  resource_group_name = "main"
  cluster_id          = "${local.group}/providers/Microsoft.Cache/redisEnterprise/main"
}

resource "azurerm_route_table" "this" {
  name                          = "example"
  resource_group_name           = "main"
  location                      = "westeurope"
  disable_bgp_route_propagation = true
}

resource "azurerm_security_center_contact" "this" {
  alert_notifications = true
  alerts_to_admins    = true
  email               = "team@example.com"
}

resource "azurerm_sentinel_alert_rule_scheduled" "this" {
  name                       = "example"
  display_name               = "example"
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"
  query                      = "example"
  severity                   = "High"

  incident_configuration {
    create_incident = true

    grouping {
      group_by_alert_details  = ["Severity"]
      group_by_custom_details = ["Team"]
      group_by_entities       = ["Host"]
    }
  }
}

resource "azurerm_sentinel_automation_rule" "this" {
  display_name               = "example"
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"
  order                      = 1
  name                       = "11111111-1111-1111-1111-111111111111"

  action_incident {
    order  = 1
    status = "Active"
  }

  condition {
    operator = "Contains"
    property = "IncidentTitle"
    values   = ["test"]
  }
}

resource "azurerm_sentinel_automation_rule" "none" {
  name                       = "11111111-1111-1111-1111-111111111111"
  display_name               = "example"
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"
  order                      = 1

  action_incident {
    order  = 1
    status = "Active"
  }

  dynamic "condition" {
    for_each = var.on ? [] : ["test"]
    content {
      operator = "Contains"
      property = "IncidentTitle"
      values   = [condition.value]
    }
  }
}

resource "azurerm_servicebus_queue" "this" {
  name                      = "example"
  namespace_id              = "${local.group}/providers/Microsoft.ServiceBus/namespaces/main"
  enable_batched_operations = true
  enable_express            = true
  enable_partitioning       = true
}

resource "azurerm_servicebus_topic" "this" {
  name                      = "example"
  namespace_id              = "${local.group}/providers/Microsoft.ServiceBus/namespaces/main"
  enable_batched_operations = true
  enable_express            = true
  enable_partitioning       = true
}

resource "azurerm_servicebus_subscription" "this" {
  name                      = "example"
  max_delivery_count        = 1
  topic_id                  = "${local.group}/providers/Microsoft.ServiceBus/namespaces/main/topics/main"
  enable_batched_operations = true
}

resource "azurerm_spring_cloud_gateway_route_config" "this" {
  name                    = "example"
  spring_cloud_gateway_id = "${local.group}/providers/Microsoft.AppPlatform/spring/main/gateways/default"
}

resource "azurerm_storage_account" "this" {
  name                      = "example"
  resource_group_name       = "main"
  location                  = "westeurope"
  account_tier              = "Standard"
  account_replication_type  = "LRS"
  enable_https_traffic_only = false
}

resource "azurerm_storage_account" "input" {
  name                             = "example"
  resource_group_name              = "main"
  location                         = "westeurope"
  account_tier                     = "Standard"
  account_replication_type         = "LRS"
  cross_tenant_replication_enabled = var.unset
}

resource "azurerm_subnet" "enforced" {
  name                                           = "example"
  resource_group_name                            = "main"
  virtual_network_name                           = "example"
  address_prefixes                               = ["10.0.1.0/24"]
  enforce_private_link_endpoint_network_policies = true
  enforce_private_link_service_network_policies  = true
}

resource "azurerm_subnet" "this" {
  name                                      = "example"
  resource_group_name                       = "main"
  virtual_network_name                      = "example"
  address_prefixes                          = ["10.0.2.0/24"]
  private_endpoint_network_policies_enabled = true
}

resource "azurerm_synapse_sql_pool" "this" {
  name                 = "example"
  synapse_workspace_id = "${local.group}/providers/Microsoft.Synapse/workspaces/main"
  sku_name             = "DW100c"
}

resource "azurerm_synapse_sql_pool_vulnerability_assessment" "this" {
  sql_pool_security_alert_policy_id = "${local.group}/providers/Microsoft.Synapse/workspaces/main/sqlPools/main/securityAlertPolicies/default"
  storage_container_path            = "https://main.blob.core.windows.net/scans/"

  recurring_scans {
    enabled = true
  }
}

resource "azurerm_synapse_workspace_vulnerability_assessment" "this" {
  workspace_security_alert_policy_id = "${local.group}/providers/Microsoft.Synapse/workspaces/main/securityAlertPolicies/Default"
  storage_container_path             = "https://main.blob.core.windows.net/scans/"

  recurring_scans {
    enabled = true
  }
}

resource "azurerm_virtual_network" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  address_space       = ["10.0.0.0/16"]

  subnet {
    name           = "main"
    address_prefix = "10.0.1.0/24"
  }

  lifecycle {
    ignore_changes = [subnet]
  }
}

resource "azurerm_vpn_gateway_nat_rule" "this" {
  name                            = "example"
  resource_group_name             = "main"
  vpn_gateway_id                  = "${local.group}/providers/Microsoft.Network/vpnGateways/main"
  external_address_space_mappings = ["10.0.0.0/24"]
  internal_address_space_mappings = ["10.0.0.0/24"]
}

resource "azurerm_web_application_firewall_policy" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"

  managed_rules {
    managed_rule_set {
      version = "3.2"

      rule_group_override {
        rule_group_name = "General"
        disabled_rules  = ["200002"]
      }
    }
  }
}

resource "azurerm_linux_web_app_slot" "no_win32_status" {
  name           = "example"
  app_service_id = "${local.group}/providers/Microsoft.Web/sites/main"

  site_config {
    auto_heal_enabled = true

    auto_heal_setting {
      action {
        action_type = "Recycle"
      }

      trigger {
        status_code {
          count             = 1
          interval          = "00:01:00"
          status_code_range = "500"
          win32_status      = var.on ? "" : "5"
        }
      }
    }
  }
}
