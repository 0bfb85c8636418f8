variable "ports" { default = [22, 3389] }
resource "azurerm_sentinel_automation_rule" "a" {
  condition {
    property = "IncidentTitle"
    operator = "Contains"
    values   = [4625]
  }
}
resource "azurerm_sentinel_automation_rule" "b" {
  dynamic "condition" {
    for_each = var.ports
    content {
      property = "IncidentTitle"
      operator = "Contains"
      values   = [condition.value]
    }
  }
}
