codemod "objects" {
  resource "acme_x" {
    rename "rules.port" {
      to    = "rules.ports"
      value = [old]
    }
    remove "rules.legacy" { when = old == false }
    report "rules.legacy" { message = "Decide what replaces it." }
    set "tags.Owner" { value = "core" }
    set "disk.labels.tier" {
      value     = "fast"
      overwrite = true
    }
  }
}
