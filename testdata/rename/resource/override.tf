resource "null_resource" "old" {
  triggers = {}
}
