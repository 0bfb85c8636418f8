resource "aws_sqs_queue" "both_lists" {
  lifecycle {
    ignore_changes = [tags.Name]
  }
}

resource "aws_sqs_queue" "would_revive" {
  lifecycle {
    ignore_changes = [arn]
  }
}

resource "aws_launch_template" "blocks_replaced" {
  block_device_mappings {
    device_name = "xvdb"
  }

  block_device_mappings {
    device_name = "xvdc"
  }

  lifecycle {
    ignore_changes = [block_device_mappings[*].device_name]
  }
}
