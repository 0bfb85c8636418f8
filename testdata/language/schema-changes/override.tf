resource "azurerm_synapse_spark_pool" "overridden" {
  spark_version = "3.4"
}
