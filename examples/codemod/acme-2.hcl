codemod "acme-2" {
  description = "Upgrade to version 2 of the acme provider"

  resource "acme_server" {
    rename "size" { to = "hardware.size" }
    rename "disable_backups" {
      to    = "backups"
      value = !old
    }
  }
}
