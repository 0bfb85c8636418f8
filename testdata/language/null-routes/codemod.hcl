codemod "null-routes" {
  resource "thing" {
    set "mode" {
      value    = "old"
      fallback = true
    }
  }
}
