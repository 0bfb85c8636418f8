codemod "merge" {
  resource "acme_thing" {
    rename "first" { to = "merged" }
    rename "second" { to = "merged" }
    rename "outer.inner" { to = "flat" }
    collect "rule" { to = "rules" }
  }
}
