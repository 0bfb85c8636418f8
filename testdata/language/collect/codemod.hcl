codemod "collect" {
  resource "acme_gateway" {
    collect "rule" {
      objects = ["match"]
    }
    collect "listener" { to = "listeners" }
    collect "tls" { as = "object" }
  }
}
