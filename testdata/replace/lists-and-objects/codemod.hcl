codemod "patterns" {
  select "*" {
    replace {
      pattern = "list($$$ITEMS)"
      with    = "[$$$ITEMS]"
    }
    replace {
      pattern = "merge($$$A, {}, $$$B)"
      with    = "merge($$$A, $$$B)"
    }
    replace {
      pattern = "{ Env = $E, $$$REST }"
      with    = "{ $$$REST, Stage = $E }"
    }
    replace {
      pattern = "lookup($M, $K, $D)"
      with    = "try($M[$K], $D)"
    }
    replace {
      pattern = "tags($$$T)"
      with    = "merge(var.x, $$$T)"
    }
  }
}
