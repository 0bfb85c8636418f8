codemod "left-to-terraform" {
  resource "acme_sink" {
    atomic = true

    remove "log" {
      when    = tobool(old.enabled) == false
      unknown = "dynamic"
    }
    remove "log.enabled" { when = true }
  }

  resource "acme_address" {
    set "sku" {
      value    = "Basic"
      fallback = true
    }
    set "zone" "tags.team" {
      value    = ""
      fallback = true
    }
  }
}
