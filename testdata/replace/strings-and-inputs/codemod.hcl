codemod "patterns" {
  param "region" {}

  select "*" {
    replace {
      pattern = "var.region"
      with    = "param.region"
    }
    replace {
      pattern = "\"small\""
      with    = "var.size"
    }
  }

  resource "acme_server" {
    replace "tags.Name" {
      pattern = "upper($X)"
      with    = "$X"
      when    = old != "KEEP"
    }
  }
}
