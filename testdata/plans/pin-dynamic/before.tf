resource "aws_instance" "db" {
  ami           = "ami-12c6146b"
  instance_type = "t2.micro"

  dynamic "ebs_block_device" {
    for_each = ["xvdd", "xvde"]
    content {
      device_name = ebs_block_device.value
      volume_size = 900
    }
  }
}
