variable "name" {
  type = string
}

variable "environment" {
  type = string
}

variable "cluster" {
  type = string
}

variable "subnet_ids" {
  type = list(string)
}

data "aws_caller_identity" "current" {}

locals {
  name = "${var.environment}-${var.name}"
}

module "data" {
  source = "../bucket"

  name      = "${local.name}-${data.aws_caller_identity.current.account_id}"
  versioned = var.environment == "prod"
}

data "aws_iam_policy_document" "data" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["${module.data.arn}/*"]
  }
}

module "task_role" {
  source = "../role"

  name     = "${local.name}-task"
  service  = "ecs-tasks"
  policies = { data = data.aws_iam_policy_document.data.json }
}

resource "aws_iam_policy" "logs" {
  name = "${local.name}-logs"

  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "logs:PutLogEvents", Resource = "*" }]
  })
}

resource "aws_iam_role" "execution" {
  name_prefix         = "${local.name}-"
  managed_policy_arns = [aws_iam_policy.logs.arn]

  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_cloudwatch_log_group" "this" {
  name              = "/ecs/${local.name}"
  retention_in_days = 14
}

resource "aws_ecs_task_definition" "this" {
  family             = local.name
  network_mode       = "awsvpc"
  task_role_arn      = module.task_role.arn
  execution_role_arn = aws_iam_role.execution.arn

  container_definitions = jsonencode([{ name = var.name, image = "example/${var.name}:1", memory = 128, essential = true }])
}

resource "aws_ssm_parameter" "cluster" {
  name  = "/${var.environment}/${var.name}/cluster"
  type  = "String"
  value = "${var.cluster}:${join(",", var.subnet_ids)}"
}
