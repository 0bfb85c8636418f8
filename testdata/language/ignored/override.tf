resource "acme_x" "replaced" {
  lifecycle {
    ignore_changes = [gone]
  }
}

resource "acme_x" "both_emptied" {
  lifecycle {
    ignore_changes = [gone]
  }
}
