resource "aws_instance" "db" {
  ami           = "ami-12c6146b"
  instance_type = "t2.micro"
}
