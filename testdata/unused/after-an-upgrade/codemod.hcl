codemod "acme-6" {
  upgrade "aws" {
    from = 5
    to   = 6
  }

  resource "aws_sqs_queue" {
    remove "delay_seconds" "max_message_size" "name" { when = true }
  }
}
