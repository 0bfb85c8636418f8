variable "tags" {}

resource "aws_vpc" "either" {
  tags = "${var.tags}"
}

resource "aws_vpc" "old" {
  tags = "${merge(map("Name", "a"), var.tags)}"
}
