locals {
  script  = "#!/bin/sh\necho hello\n"
  encoded = base64encode(local.script)
}

resource "aws_instance" "plain" {
  ami                         = "ami-12c6146b"
  instance_type               = "t3.micro"
  user_data                   = local.script
  user_data_replace_on_change = true
}

resource "aws_instance" "encoded" {
  ami                         = "ami-12c6146b"
  instance_type               = "t3.micro"
  user_data                   = base64encode(local.script)
  user_data_replace_on_change = true
}

resource "aws_instance" "encoded_elsewhere" {
  ami                         = "ami-12c6146b"
  instance_type               = "t3.micro"
  user_data                   = local.encoded
  user_data_replace_on_change = true
}

resource "aws_network_interface" "web" {
  subnet_id = aws_subnet.main.id
}

resource "aws_instance" "attached" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"

  network_interface {
    device_index         = 0
    network_interface_id = aws_network_interface.web.id
  }
}

resource "aws_instance" "encoded_by_hand" {
  ami                         = "ami-12c6146b"
  instance_type               = "t3.micro"
  user_data                   = "IyEvYmluL2Jhc2gKZWNobyBoaQo="
  user_data_replace_on_change = true
}
