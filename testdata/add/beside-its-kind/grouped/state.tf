variable "bucket" {}

data "aws_partition" "current" {}
