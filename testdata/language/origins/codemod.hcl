codemod "origins" {
  resource "thing_probe" {
    set "origins" { value = origins(self.value) }
    set "zipped" {
      when  = has(definition(self.value))
      value = definition(self.value).gzip == true
    }
    set "value" {
      when      = has(argument(old, "base64encode"))
      value     = argument(old, "base64encode")
      overwrite = true
    }
  }

  resource "thing_disk" {
    report {
      when    = escapes(self.id)
      message = "Its id may be read out of sight."
    }
  }
}
