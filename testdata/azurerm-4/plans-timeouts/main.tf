# Types that lost their update timeout.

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

resource "azurerm_active_directory_domain_service_replica_set" "this" {
  location          = "westeurope"
  subnet_id         = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/main"
  domain_service_id = "${local.group}/providers/Microsoft.AAD/domainServices/main/initialReplicaSetId/11111111-1111-1111-1111-111111111111"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_api_management_gateway_api" "this" {
  api_id     = "${local.group}/providers/Microsoft.ApiManagement/service/main/apis/main"
  gateway_id = "${local.group}/providers/Microsoft.ApiManagement/service/main/gateways/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_api_management_group_user" "this" {
  resource_group_name = "main"
  api_management_name = "example"
  group_name          = "example"
  user_id             = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_api_management_product_api" "this" {
  resource_group_name = "main"
  api_management_name = "example"
  api_name            = "example"
  product_id          = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_api_management_product_group" "this" {
  resource_group_name = "main"
  api_management_name = "example"
  group_name          = "example"
  product_id          = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_api_management_product_tag" "this" {
  name                      = "example"
  resource_group_name       = "main"
  api_management_name       = "example"
  api_management_product_id = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_app_service_custom_hostname_binding" "this" {
  resource_group_name = "main"
  app_service_name    = "example"
  hostname            = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_app_service_public_certificate" "this" {
  resource_group_name  = "main"
  app_service_name     = "example"
  certificate_name     = "example"
  certificate_location = "Unknown"
  blob                 = "bW9jaw=="

  timeouts {
    update = "1h"
  }
}

resource "azurerm_application_insights_api_key" "this" {
  name                    = "example"
  application_insights_id = "${local.group}/providers/Microsoft.Insights/components/main"
  read_permissions        = ["api"]

  timeouts {
    update = "1h"
  }
}

resource "azurerm_automation_job_schedule" "this" {
  resource_group_name     = "main"
  automation_account_name = "example"
  runbook_name            = "example"
  schedule_name           = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_backup_container_storage_account" "this" {
  resource_group_name = "main"
  recovery_vault_name = "example"
  storage_account_id  = "${local.group}/providers/Microsoft.Storage/storageAccounts/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_cdn_frontdoor_rule_set" "this" {
  name                     = "example"
  cdn_frontdoor_profile_id = "${local.group}/providers/Microsoft.Cdn/profiles/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_data_protection_backup_policy_disk" "this" {
  name                            = "example"
  backup_repeating_time_intervals = ["example"]
  vault_id                        = "${local.group}/providers/Microsoft.DataProtection/backupVaults/main"
  default_retention_duration      = "P7D"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_data_protection_backup_policy_postgresql" "this" {
  name                            = "example"
  resource_group_name             = "main"
  backup_repeating_time_intervals = ["example"]
  vault_name                      = "example"
  default_retention_duration      = "P7D"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_express_route_circuit_authorization" "this" {
  name                       = "example"
  resource_group_name        = "main"
  express_route_circuit_name = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_express_route_port_authorization" "this" {
  name                    = "example"
  resource_group_name     = "main"
  express_route_port_name = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_iothub_consumer_group" "this" {
  name                   = "example"
  resource_group_name    = "main"
  eventhub_endpoint_name = "example"
  iothub_name            = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_kusto_cluster_principal_assignment" "this" {
  name                = "example"
  resource_group_name = "main"
  cluster_name        = "example"
  principal_id        = "11111111-1111-1111-1111-111111111111"
  tenant_id           = "11111111-1111-1111-1111-111111111111"
  principal_type      = "App"
  role                = "AllDatabasesAdmin"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_log_analytics_saved_search" "this" {
  name                       = "example"
  category                   = "example"
  display_name               = "example"
  log_analytics_workspace_id = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"
  query                      = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_machine_learning_inference_cluster" "this" {
  name                          = "example"
  location                      = "westeurope"
  kubernetes_cluster_id         = "${local.group}/providers/Microsoft.ContainerService/managedClusters/main"
  machine_learning_workspace_id = "${local.group}/providers/Microsoft.MachineLearningServices/workspaces/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_management_lock" "this" {
  name       = "example"
  scope      = local.group
  lock_level = "ReadOnly"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_marketplace_agreement" "this" {
  offer     = "example"
  plan      = "example"
  publisher = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_monitor_private_link_scoped_service" "this" {
  name                = "example"
  resource_group_name = "main"
  linked_resource_id  = "${local.group}/providers/Microsoft.OperationalInsights/workspaces/main"
  scope_name          = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_mssql_outbound_firewall_rule" "this" {
  name      = "example"
  server_id = "${local.group}/providers/Microsoft.Sql/servers/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_mysql_flexible_database" "this" {
  name                = "example"
  resource_group_name = "main"
  charset             = "example"
  collation           = "example"
  server_name         = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_netapp_snapshot" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  account_name        = "example"
  pool_name           = "example"
  volume_name         = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_network_interface_application_gateway_backend_address_pool_association" "this" {
  ip_configuration_name   = "example"
  network_interface_id    = "${local.group}/providers/Microsoft.Network/networkInterfaces/main"
  backend_address_pool_id = "${local.group}/providers/Microsoft.Network/applicationGateways/main/backendAddressPools/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_network_interface_application_security_group_association" "this" {
  application_security_group_id = "${local.group}/providers/Microsoft.Network/applicationSecurityGroups/main"
  network_interface_id          = "${local.group}/providers/Microsoft.Network/networkInterfaces/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_network_interface_backend_address_pool_association" "this" {
  backend_address_pool_id = "${local.group}/providers/Microsoft.Network/loadBalancers/main/backendAddressPools/main"
  ip_configuration_name   = "example"
  network_interface_id    = "${local.group}/providers/Microsoft.Network/networkInterfaces/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_network_interface_nat_rule_association" "this" {
  ip_configuration_name = "example"
  nat_rule_id           = "${local.group}/providers/Microsoft.Network/loadBalancers/main/inboundNatRules/main"
  network_interface_id  = "${local.group}/providers/Microsoft.Network/networkInterfaces/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_network_interface_security_group_association" "this" {
  network_interface_id      = "${local.group}/providers/Microsoft.Network/networkInterfaces/main"
  network_security_group_id = "${local.group}/providers/Microsoft.Network/networkSecurityGroups/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_network_packet_capture" "this" {
  name                 = "example"
  resource_group_name  = "main"
  network_watcher_name = "example"
  target_resource_id   = "${local.group}/providers/Microsoft.KeyVault/vaults/main"

  storage_location {
    file_path = "/var/captures/main.cap"
  }

  timeouts {
    update = "1h"
  }
}

resource "azurerm_postgresql_configuration" "this" {
  name                = "example"
  resource_group_name = "main"
  server_name         = "example"
  value               = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_postgresql_database" "this" {
  name                = "example"
  resource_group_name = "main"
  server_name         = "example"
  charset             = "UTF8"
  collation           = "C"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_postgresql_firewall_rule" "this" {
  name                = "example"
  resource_group_name = "main"
  server_name         = "example"
  start_ip_address    = "10.0.0.1"
  end_ip_address      = "10.0.0.2"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_postgresql_flexible_server_active_directory_administrator" "this" {
  resource_group_name = "main"
  object_id           = "11111111-1111-1111-1111-111111111111"
  principal_name      = "example"
  server_name         = "example"
  tenant_id           = "11111111-1111-1111-1111-111111111111"
  principal_type      = "Group"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_redis_linked_server" "this" {
  resource_group_name         = "main"
  linked_redis_cache_location = "example"
  target_redis_cache_name     = "example"
  linked_redis_cache_id       = "${local.group}/providers/Microsoft.Cache/redis/other"
  server_role                 = "Secondary"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_role_assignment" "this" {
  principal_id         = "11111111-1111-1111-1111-111111111111"
  scope                = local.group
  role_definition_name = "Reader"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_site_recovery_fabric" "this" {
  name                = "example"
  resource_group_name = "main"
  location            = "westeurope"
  recovery_vault_name = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_site_recovery_network_mapping" "this" {
  name                        = "example"
  resource_group_name         = "main"
  recovery_vault_name         = "example"
  source_recovery_fabric_name = "example"
  target_recovery_fabric_name = "example"
  source_network_id           = "${local.group}/providers/Microsoft.Network/virtualNetworks/main"
  target_network_id           = "${local.group}/providers/Microsoft.Network/virtualNetworks/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_site_recovery_protection_container" "this" {
  name                 = "example"
  resource_group_name  = "main"
  recovery_fabric_name = "example"
  recovery_vault_name  = "example"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_static_site_custom_domain" "this" {
  domain_name    = "example"
  static_site_id = "${local.group}/providers/Microsoft.Web/staticSites/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_subnet_nat_gateway_association" "this" {
  nat_gateway_id = "${local.group}/providers/Microsoft.Network/natGateways/main"
  subnet_id      = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_subnet_network_security_group_association" "this" {
  network_security_group_id = "${local.group}/providers/Microsoft.Network/networkSecurityGroups/main"
  subnet_id                 = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_subnet_route_table_association" "this" {
  route_table_id = "${local.group}/providers/Microsoft.Network/routeTables/main"
  subnet_id      = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_virtual_desktop_workspace_application_group_association" "this" {
  workspace_id         = "${local.group}/providers/Microsoft.DesktopVirtualization/workspaces/main"
  application_group_id = "${local.group}/providers/Microsoft.DesktopVirtualization/applicationGroups/main"

  timeouts {
    update = "1h"
  }
}

resource "azurerm_virtual_hub_bgp_connection" "this" {
  name           = "example"
  peer_asn       = 1
  virtual_hub_id = "${local.group}/providers/Microsoft.Network/virtualHubs/main"
  peer_ip        = "10.0.0.1"

  timeouts {
    update = "1h"
  }
}
