variable "database" {}

resource "aws_cloudwatch_metric_alarm" "given" {
  metric_query {
    metric {
      dimensions = { DBInstanceIdentifier = var.database }
    }
  }
}

resource "aws_cloudwatch_metric_alarm" "computed" {
  dimensions = merge({ Role = "WRITER" }, {})
}
