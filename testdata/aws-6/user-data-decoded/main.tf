variable "script" {}

variable "script_base64" {}

locals {
  encoded = base64encode(var.script)
  pasted  = "IyEvYmluL2Jhc2gKZWNobyBoaQo="
}

resource "aws_instance" "literal" {
  user_data = "IyEvYmluL2Jhc2gKZWNobyBoaQo="
}

resource "aws_instance" "heredoc" {
  user_data = <<-EOT
    IyEvYmluL2Jh
    c2gKZWNobyBoaQo=
  EOT
}

resource "aws_instance" "one_of_two" {
  user_data = var.script == "" ? local.pasted : "#!/bin/sh"
}

resource "aws_instance" "utf8" {
  user_data = textencodebase64(var.script, "UTF-8")
}

resource "aws_instance" "trimmed" {
  user_data = chomp(local.encoded)
}

resource "aws_instance" "templated" {
  user_data = "${local.encoded}\n"
}

resource "aws_instance" "formatted" {
  user_data = format("%s", local.encoded)
}

# Plain.

resource "aws_instance" "embeds" {
  user_data = "echo ${local.encoded} | base64 -d"
}

resource "aws_instance" "lines" {
  user_data = join("\n", ["#!/bin/sh", "date"])
}

resource "aws_instance" "answered" {
  user_data = base64decode(var.script_base64)
}

resource "aws_instance" "empty" {
  user_data = ""
}
