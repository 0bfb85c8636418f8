variable "mode" {}
resource "thing" "other_for_each" {
  mode = var.mode
}
