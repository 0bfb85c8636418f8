terraform {
  backend "s3" {
    bucket = "state"
  }
}

provider "aws" {
  region = "eu-west-1"
}

variable "role" {
  type    = string
  default = "a"
}

resource "aws_instance" "plain" {
  count = 1

  ami = "a"

  tags = {}
}

resource "aws_instance" "nested" {
  dynamic "ebs_block_device" {
    for_each = ["a"]
    content {
      device_name = ebs_block_device.value
    }
  }

  provisioner "local-exec" {
    command = "true"
  }

  lifecycle { create_before_destroy = true }
}

module "remote" {
  source = "acme/x/aws"
  name   = "a"
}

module "child" {
  source = "./child"
}
