codemod "conditions" {
  resource "shop_server" {
    remove "log" { when = old.enabled == false }
    report "disk" {
      when    = !has(old.kind)
      message = "Give it a kind."
    }
    report {
      when    = contains(self.disk[*].kind, "tape") && nullable(self.size)
      message = "Tape needs a size."
    }
    rename "private" {
      to    = "public"
      value = !old
    }
    rename "cache.size" { to = "cache_size" }
    rename "ports" {
      to       = "ports"
      for_each = old
      content {
        number = each.value.number
        name   = each.value.name
      }
    }
  }
}
