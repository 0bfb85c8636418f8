terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 4.67" }
  }
}

resource "aws_db_instance" "main" {
  identifier = "main"
}

output "database" {
  value     = aws_db_instance.main
  sensitive = true
}
