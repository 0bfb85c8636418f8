variable "given" { default = null }

provider "aws" {}

resource "aws_kms_key" "this" {}

module "outer" {
  source = "./outer"
  arn    = aws_kms_key.this.arn
  given  = var.given
}
