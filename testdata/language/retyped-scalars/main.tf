terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 4.67" }
  }
}

resource "aws_api_gateway_rest_api" "set" {
  name                     = "set"
  minimum_compression_size = 100
}

resource "aws_api_gateway_rest_api" "unset" {
  name = "unset"
}

resource "aws_api_gateway_rest_api" "same_for_both" {
  name                     = "over ${aws_api_gateway_rest_api.set.minimum_compression_size}"
  description              = aws_api_gateway_rest_api.set.minimum_compression_size > 0 ? "on" : "off"
  minimum_compression_size = try(aws_api_gateway_rest_api.set.minimum_compression_size, null)
}

resource "terraform_data" "differs" {
  input = aws_api_gateway_rest_api.set.minimum_compression_size

  triggers_replace = [
    aws_api_gateway_rest_api.set.minimum_compression_size == 100,
    jsonencode({ size = aws_api_gateway_rest_api.set.minimum_compression_size }),
    aws_api_gateway_rest_api.unset.minimum_compression_size > 0,
  ]
}

output "differs" {
  value = aws_api_gateway_rest_api.set.minimum_compression_size
}

output "mended" {
  value = tonumber(aws_api_gateway_rest_api.set.minimum_compression_size)
}
