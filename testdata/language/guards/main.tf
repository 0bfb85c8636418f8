terraform {
  required_version = ">= 0.14"
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.0" }
  }
}

variable "marked" {
  default   = null
  sensitive = true
}

variable "plain" {
  default = null
}

variable "list" {
  type     = list(string)
  nullable = false
}

variable "set" {
  type = set(string)
}

resource "acme_cache" "marked" {
  key       = var.marked
  user      = var.plain
  phrase    = var.marked
  is_public = var.marked
}

resource "acme_cache" "plain" {
  key   = var.plain
  zones = var.list
}

resource "aws_lambda_function" "from_inputs" {
  layers        = var.list
  architectures = var.set
}

resource "aws_lambda_function" "empty" {
  function_name = "empty"
  layers        = []
}

resource "aws_lambda_function" "read" {
  layers = var.list
}

output "layers" {
  value = aws_lambda_function.read.layers
}

resource "aws_batch_job_queue" "list" {
  compute_environments = var.list
}

resource "aws_batch_job_queue" "set" {
  compute_environments = var.set
}
