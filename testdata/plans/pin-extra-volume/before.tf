resource "aws_instance" "db" {
  ami           = "ami-12c6146b"
  instance_type = "t2.micro"

  ebs_block_device {
    device_name = "xvdd"
    volume_size = 900
  }
}
