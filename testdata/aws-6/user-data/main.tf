variable "script" {}

variable "token" {
  sensitive = true
}

locals {
  encoded = base64encode("echo hi")
}

data "cloudinit_config" "zipped" {
  part {
    content = "echo"
  }
}

data "cloudinit_config" "encoded" {
  gzip = false
  part {
    content = "echo"
  }
}

data "cloudinit_config" "plain" {
  gzip          = false
  base64_encode = false
  part {
    content = "echo"
  }
}

resource "aws_instance" "plain" {
  user_data                   = file("boot.sh")
  user_data_replace_on_change = true
}

resource "aws_instance" "plain_config" {
  user_data                   = data.cloudinit_config.plain.rendered
  user_data_replace_on_change = true
}

resource "aws_instance" "encoded" {
  user_data = base64encode(templatefile("boot.sh", {
    name = "web" # shown at login
  }))
  user_data_replace_on_change = true
}

resource "aws_instance" "encoded_elsewhere" {
  user_data = local.encoded
}

resource "aws_instance" "encoded_config" {
  user_data = data.cloudinit_config.encoded.rendered
}

resource "aws_instance" "encoded_file" {
  user_data = filebase64("boot.sh")
}

resource "aws_instance" "zipped" {
  user_data = base64gzip("echo")
}

resource "aws_instance" "zipped_config" {
  user_data = data.cloudinit_config.zipped.rendered
}

resource "aws_instance" "zipped_and_replaced" {
  user_data                   = base64gzip("echo")
  user_data_replace_on_change = true
}

resource "aws_instance" "zipped_and_ignored" {
  user_data                   = base64gzip("echo")
  user_data_replace_on_change = true

  lifecycle {
    ignore_changes = [user_data]
  }
}

resource "aws_instance" "input" {
  user_data = var.script
}

resource "aws_instance" "input_and_replaced" {
  user_data                   = var.script
  user_data_replace_on_change = true
}

resource "aws_instance" "secret" {
  user_data = "login ${var.token}"
}

output "hash" {
  value = aws_instance.plain.user_data
}

resource "aws_launch_template" "bare" {}

resource "aws_instance" "bare_template" {
  launch_template {
    id = aws_launch_template.bare.id
  }
}

resource "aws_instance" "unseen_template" {
  launch_template {
    name = "web"
  }
}
