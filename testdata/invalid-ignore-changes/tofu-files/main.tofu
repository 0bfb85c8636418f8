resource "aws_sqs_queue" "shadowed" {
  lifecycle {
    ignore_changes = [tags.Name]
  }
}
