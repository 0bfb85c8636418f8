codemod "t" {
  requires = { aws = ">= 6.0" }
  upgrade "aws" {
    from = 5
    to   = 6
  }
  data "aws_region" {
    rename "name" { to = "region" }
  }
  resource "aws_instance" {
    rename "cpu_core_count" { to = "cpu_options.core_count" }
    rename "cpu_threads_per_core" { to = "cpu_options.threads_per_core" }
    rename "disable_x" {
      to    = "x_enabled"
      value = !old
    }
    rename "disk" { to = "volume" }
    rename "mode.n" { to = "n" }
    rename "filters" {
      to       = "filter"
      for_each = old
      content {
        name   = each.key
        values = [each.value]
      }
    }
    remove "gone" { when = true }
    set "monitoring" { value = "${self.ami}-x" }
    ignore "tags.Owner" {}
  }
}
