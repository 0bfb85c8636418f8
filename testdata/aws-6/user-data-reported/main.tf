variable "script" {}

variable "script_base64" {}

locals {
  encoded = base64encode(var.script)
}

data "local_file" "boot" {
  filename = "boot.sh"
}

resource "aws_instance" "compressed_literal" {
  user_data = "H4sIAAAAAAAAA8vIBACsKpPYAgAAAA=="
}

resource "aws_instance" "utf16" {
  user_data = textencodebase64(var.script, "UTF-16LE")
}

resource "aws_instance" "trimmed_file" {
  user_data = trimspace(filebase64("boot.sh"))
}

resource "aws_instance" "twice" {
  user_data = base64encode(local.encoded)
}

resource "aws_instance" "named_input" {
  user_data = var.script_base64
}

resource "aws_instance" "named_file" {
  user_data = file("${path.module}/boot.b64")
}

resource "aws_instance" "attribute" {
  user_data = data.local_file.boot.content_base64
}

resource "aws_spot_instance_request" "spot" {
  user_data = local.encoded
}
