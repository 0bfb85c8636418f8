resource "aws_ecs_cluster" "main" {
  name = "main"

  configuration {
    execute_command_configuration {
      kms_key_id = "key"
    }
  }
}

resource "aws_instance" "closed" {
  ami           = "ami-0123456789abcdef0"
  instance_type = "t3.micro"

  metadata_options {
    http_tokens = "required"
  }
}

resource "aws_opensearch_domain" "scheduled" {
  domain_name    = "scheduled"
  engine_version = "OpenSearch_2.5"

  auto_tune_options {
    desired_state = "ENABLED"
  }
}

resource "aws_instance" "answered" {
  metadata_options {
    http_endpoint = "disabled"
  }
}

resource "aws_instance" "ignored" {
  metadata_options {
    http_tokens = "required"
  }

  lifecycle {
    ignore_changes = [metadata_options[0].http_endpoint]
  }
}

variable "propagate_tags" {
  default = null
}

resource "aws_cloudwatch_event_target" "optional" {
  ecs_target {
    propagate_tags = var.propagate_tags
  }
}
