# One use of each safe step. cloud.json has the new names, which a refresh fills in.

terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

locals {
  group = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/main"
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
        scheme = "http"
      }
    }

    readiness_probe {
      http_get {
        port   = 80
        scheme = "http"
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
  private_link_fast_path_enabled   = false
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
  name                              = "example"
  resource_group_name               = "main"
  location                          = "westeurope"
  size                              = "Standard_D2s_v3"
  disable_password_authentication   = false
  network_interface_ids             = ["${local.group}/providers/Microsoft.Network/networkInterfaces/main"]
  admin_username                    = "operator"
  admin_password                    = "Not-a-secret-1"
  vm_agent_platform_updates_enabled = true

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
  name                              = "example"
  resource_group_name               = "main"
  location                          = "westeurope"
  size                              = "Standard_D2s_v3"
  enable_automatic_updates          = false
  network_interface_ids             = ["${local.group}/providers/Microsoft.Network/networkInterfaces/main"]
  admin_username                    = "operator"
  admin_password                    = "Not-a-secret-1"
  vm_agent_platform_updates_enabled = true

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

resource "azurerm_monitor_aad_diagnostic_setting" "this" {
  name                       = "example"
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"

  enabled_log {
    category = "AuditLogs"

    retention_policy {
      enabled = false
    }
  }
}

resource "azurerm_mssql_database" "this" {
  name         = "example"
  server_id    = "${local.group}/providers/Microsoft.Sql/servers/main"
  enclave_type = "Default"

  long_term_retention_policy {
    weekly_retention          = "P1W"
    immutable_backups_enabled = false
  }
}

resource "azurerm_mssql_managed_database" "this" {
  name                = "example"
  managed_instance_id = "${local.group}/providers/Microsoft.Sql/managedInstances/main"

  long_term_retention_policy {
    weekly_retention          = "P1W"
    immutable_backups_enabled = false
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

resource "azurerm_nginx_deployment" "this" {
  name                   = "example"
  resource_group_name    = "main"
  location               = "westeurope"
  managed_resource_group = "managed"
  capacity               = 20
  sku                    = "standardv2_Monthly"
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

resource "azurerm_storage_account_customer_managed_key" "this" {
  storage_account_id = "${local.group}/providers/Microsoft.Storage/storageAccounts/main"
  key_vault_uri      = "https://main.vault.azure.net/"
  key_name           = "main"
  key_version        = "0123456789abcdef0123456789abcdef"
}

resource "azurerm_storage_share_file" "this" {
  name             = "example"
  storage_share_id = "https://main.file.core.windows.net/example"
}

resource "azurerm_storage_share_directory" "this" {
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
    subnet_id = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/GatewaySubnet"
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

resource "azurerm_kusto_cluster" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"

  sku {
    name = "Standard_D13_v2"
  }

  language_extensions {
    name  = "R"
    image = "R"
  }
}

variable "unset" {
  default = null
}

resource "azurerm_kubernetes_cluster" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  dns_prefix          = "main"
  oidc_issuer_enabled = false

  identity {
    type = "SystemAssigned"
  }

  node_provisioning_profile {
    mode = "Manual"
  }

  default_node_pool {
    name       = "example"
    node_count = 1
    vm_size    = "Standard_D2s_v3"

    kubelet_config {
      container_log_max_line = 10
    }

    linux_os_config {
      transparent_huge_page_enabled = "never"
    }
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "this" {
  name                  = "example"
  kubernetes_cluster_id = "${local.group}/providers/Microsoft.ContainerService/managedClusters/main"
  vm_size               = "Standard_D2s_v3"

  kubelet_config {
    container_log_max_line = 10
  }

  linux_os_config {
    transparent_huge_page_enabled = "never"
  }
}

resource "azurerm_dedicated_host" "this" {
  name                    = "example"
  location                = "westeurope"
  platform_fault_domain   = 1
  license_type            = "None"
  sku_name                = "DSv3-Type1"
  dedicated_host_group_id = "${local.group}/providers/Microsoft.Compute/hostGroups/main"
}

resource "azurerm_container_app_environment" "this" {
  name                       = "example"
  resource_group_name        = "main"
  location                   = "westeurope"
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"
}

resource "azurerm_container_app_environment" "optional_workspace" {
  name                       = "optional"
  resource_group_name        = "main"
  location                   = "westeurope"
  log_analytics_workspace_id = var.unset == null ? "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main" : null
}

resource "azurerm_powerbi_embedded" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  sku_name            = "A1"
  administrators      = ["team@example.com"]
}

resource "azurerm_communication_service" "this" {
  name                = "example"
  resource_group_name = "main"
}

resource "azurerm_log_analytics_linked_storage_account" "this" {
  resource_group_name   = "main"
  data_source_type      = "CustomLogs"
  workspace_resource_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"
  storage_account_ids   = ["${local.group}/providers/Microsoft.Storage/storageAccounts/main"]
}

resource "azurerm_security_center_automation" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  scopes              = [local.group]

  action {
    type        = "loganalytics"
    resource_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"
  }

  source {
    event_source = "Alerts"
  }
}

resource "azurerm_palo_alto_next_generation_firewall_virtual_hub_local_rulestack" "this" {
  name                = "example"
  resource_group_name = "main"
  rulestack_id        = "${local.group}/providers/PaloAltoNetworks.Cloudngfw/localRulestacks/main"

  network_profile {
    virtual_hub_id               = "${local.group}/providers/Microsoft.Network/virtualHubs/main"
    public_ip_address_ids        = ["${local.group}/providers/Microsoft.Network/publicIPAddresses/main"]
    network_virtual_appliance_id = "${local.group}/providers/Microsoft.Network/networkVirtualAppliances/main"
  }
}

resource "azurerm_palo_alto_next_generation_firewall_virtual_hub_panorama" "this" {
  name                   = "example"
  resource_group_name    = "main"
  location               = "westeurope"
  panorama_base64_config = "bW9jaw=="

  network_profile {
    virtual_hub_id               = "${local.group}/providers/Microsoft.Network/virtualHubs/main"
    public_ip_address_ids        = ["${local.group}/providers/Microsoft.Network/publicIPAddresses/main"]
    network_virtual_appliance_id = "${local.group}/providers/Microsoft.Network/networkVirtualAppliances/main"
  }
}

resource "azurerm_palo_alto_next_generation_firewall_virtual_network_local_rulestack" "this" {
  name                = "example"
  resource_group_name = "main"
  rulestack_id        = "${local.group}/providers/PaloAltoNetworks.Cloudngfw/localRulestacks/main"

  network_profile {
    public_ip_address_ids = ["${local.group}/providers/Microsoft.Network/publicIPAddresses/main"]

    vnet_configuration {
      virtual_network_id = "${local.group}/providers/Microsoft.Network/virtualNetworks/main"
    }
  }
}

resource "azurerm_palo_alto_next_generation_firewall_virtual_network_panorama" "this" {
  name                   = "example"
  resource_group_name    = "main"
  location               = "westeurope"
  panorama_base64_config = "bW9jaw=="

  network_profile {
    public_ip_address_ids = ["${local.group}/providers/Microsoft.Network/publicIPAddresses/main"]

    vnet_configuration {
      virtual_network_id = "${local.group}/providers/Microsoft.Network/virtualNetworks/main"
    }
  }
}

resource "azurerm_storage_account" "this" {
  name                     = "example"
  resource_group_name      = "main"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
}

resource "azurerm_storage_account" "input" {
  name                            = "example"
  resource_group_name             = "main"
  location                        = "westeurope"
  account_tier                    = "Standard"
  account_replication_type        = "LRS"
  allow_nested_items_to_be_public = var.unset
}

resource "azurerm_storage_container" "this" {
  name               = "example"
  storage_account_id = "${local.group}/providers/Microsoft.Storage/storageAccounts/main"
}

output "container" {
  value = azurerm_storage_container.this.resource_manager_id
}

resource "azurerm_storage_queue" "this" {
  name               = "example"
  storage_account_id = "${local.group}/providers/Microsoft.Storage/storageAccounts/main"
}

output "queue" {
  value = azurerm_storage_queue.this.resource_manager_id
}

resource "azurerm_storage_share" "this" {
  name               = "example"
  storage_account_id = "${local.group}/providers/Microsoft.Storage/storageAccounts/main"
  quota              = 1
}

output "share" {
  value = azurerm_storage_share.this.resource_manager_id
}

resource "azurerm_spring_cloud_connection" "this" {
  name               = "example"
  target_resource_id = "${local.group}/providers/Microsoft.KeyVault/vaults/main"
  spring_cloud_id    = "${local.group}/providers/Microsoft.AppPlatform/spring/main/apps/main/deployments/main"
  client_type        = "none"

  authentication {
    type = "systemAssignedIdentity"
  }
}
