resource "aws_instance" "db" {
  count = 3

  ami           = "ami-12c6146b"
  instance_type = "t2.micro"

  ebs_block_device {
    device_name = "xvdb"
    volume_size = 900
  }

  dynamic "ebs_block_device" {
    for_each = toset(["d", "e"])
    content {
      device_name = "xvd${ebs_block_device.key}"
      volume_size = 900
    }
  }
}
