codemod "meets-later" {
  resource "acme_server" {
    rename "disk" { to = "volume" }
  }
}
