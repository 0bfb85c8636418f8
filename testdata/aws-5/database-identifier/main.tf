terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.100" }
  }
}

resource "aws_db_instance" "main" {
  count = 2
}

resource "aws_db_snapshot" "direct" {
  db_instance_identifier = aws_db_instance.main[0].id
}

resource "aws_cloudwatch_metric_alarm" "direct" {
  dimensions = {
    DBInstanceIdentifier = resource.aws_db_instance.main[0].id
  }
}

resource "aws_db_event_subscription" "listed" {
  source_ids = aws_db_instance.main[*].id
}

module "alarm" {
  source   = "./alarm"
  database = aws_db_instance.main[1].id
}

# On version 5, this may well be meant.
output "resource_id" {
  value = aws_db_instance.main[0].id
}
