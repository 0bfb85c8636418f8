codemod "emitted" {
  resource "acme_x" {
    rename "key" {
      to    = "keyed"
      value = { (old) = true, plain = 1 }
    }
    rename "text" {
      to    = "share"
      value = "%${old}"
    }
    rename "disks" {
      to    = "disk_names"
      value = [for item in old : item.name]
    }
    rename "ports" {
      to    = "named_ports"
      value = { for each in old : each => self.name }
    }
    rename "ids" {
      to    = "first_id"
      value = old[0]
    }
    rename "routes" {
      to       = "path"
      for_each = old
      content {
        file = "${self.dir}/${each.value}"
      }
    }
    set "both_sized" { value = has(self.disk.size) }
    ignore "tags_all" "tags" {}
  }
}
