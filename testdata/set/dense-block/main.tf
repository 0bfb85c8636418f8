resource "aws_instance" "dense" {
  lifecycle {
    ignore_changes = [
      ami,
    ]
  }
}

resource "aws_instance" "airy" {
  lifecycle {
    ignore_changes = [
      ami,
    ]

    replace_triggered_by = [
      aws_instance.dense,
    ]
  }
}
