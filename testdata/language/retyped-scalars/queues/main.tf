terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 4.67" }
  }
}

resource "aws_lambda_event_source_mapping" "mq" {
  function_name = "f"
  queues        = ["orders"]
}

resource "terraform_data" "each" {
  for_each = aws_lambda_event_source_mapping.mq.queues
}

output "keys_were_the_values" {
  value = [for key, queue in aws_lambda_event_source_mapping.mq.queues : key]
}
