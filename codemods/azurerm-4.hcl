codemod "azurerm-4" {
}
