provider "aws" {
  region = "eu-west-1"
}

provider "aws" {
  alias  = "idle"
  region = "us-east-1"
}

provider "aws" {
  alias  = "chosen"
  region = "us-east-2"
}

provider "aws" {
  alias  = "passed"
  region = "us-west-1"
}

resource "aws_sqs_queue" "default" {}

resource "aws_sqs_queue" "chosen" {
  provider = aws.chosen
}

module "child" {
  source    = "./child"
  providers = { aws.filled = aws.passed }
}
