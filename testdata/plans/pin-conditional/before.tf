resource "aws_instance" "db" {
  count = 3

  ami           = "ami-12c6146b"
  instance_type = "t2.micro"

  ebs_block_device {
    device_name = "xvdd"
    volume_size = 900
    snapshot_id = count.index == 1 ? "snap-0aaaaaaaaaaaaaaaa" : ""
  }
}
