codemod "m" {
  resource "acme_x" {
    set "tags_ignored" { value = ignored(self.tags) }
    set "port_ignored" { value = ignored(self.rule.port) }
    remove "gone" { when = true }
  }
}
