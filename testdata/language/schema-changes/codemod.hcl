codemod "by-schema" {
  upgrade "azurerm" {
    from = 3
    to   = 4
  }

  resource "azurerm_maps_account" {
    set "location" { value = "global" }
  }

  resource "azurerm_lb_probe" {
    report "protocol" {
      when    = old == "Https"
      message = "A step for a path leaves nothing to tell of it for information."
    }
  }

  resource "azurerm_snapshot" "azurerm_synapse_spark_pool" {
    report {
      impact  = "info"
      message = "Something else is said here. It hides nothing."
    }
  }
}
