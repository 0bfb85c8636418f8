resource "azurerm_monitor_diagnostic_setting" "a" {
  enabled_log {
    category = "AuditEvent"
  }
  lifecycle {
    ignore_changes = [log]
  }
}
