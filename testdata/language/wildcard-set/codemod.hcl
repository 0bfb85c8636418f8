codemod "wildcard" {
  resource "aws_*" "acme_*" {
    set "tags" { value = local.tags }
    set "public_dns" { value = "read-only" }
    set "root_block_device.encrypted" { value = true }
    set "root_block_device.colour" { value = "none has it" }
    set "lifecycle.create_before_destroy" { value = true }
  }
}
