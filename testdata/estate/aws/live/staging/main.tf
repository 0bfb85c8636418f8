locals {
  teams = {
    data = ["reports", "exports"]
    web  = ["assets"]
  }
}

module "network" {
  source = "../../modules/network"

  name    = "staging"
  cidr    = "10.1.0.0/16"
  address = false
}

module "scratch" {
  source = "../../modules/bucket"
  count  = 2

  name        = "staging-scratch-${count.index}"
  expire_days = 7
}

module "services" {
  source = "../../modules/service"
  count  = 1

  name        = "orders"
  environment = "staging"
  cluster     = aws_ecs_cluster.main.name
  subnet_ids  = module.network.subnet_ids
}

resource "aws_ecs_cluster" "main" {
  name = "staging"
}

data "aws_iam_policy_document" "read" {
  statement {
    actions   = ["s3:GetObject"]
    resources = [for bucket in module.scratch : "${bucket.arn}/*"]
  }
}

data "aws_iam_policy_document" "list" {
  source_json = data.aws_iam_policy_document.read.json

  statement {
    sid       = "List"
    actions   = ["s3:ListBucket"]
    resources = module.scratch[*].arn
  }
}

resource "aws_iam_policy" "list" {
  name   = "staging-list"
  policy = data.aws_iam_policy_document.list.json
}

module "worker_role" {
  source = "../../modules/role"

  name        = "staging-worker"
  service     = "ec2"
  policy_arns = [aws_iam_policy.list.arn]
}

module "unused_role" {
  source = "../../modules/role"

  create  = false
  name    = "staging-unused"
  service = "ec2"
}

resource "aws_iam_role" "team" {
  for_each = local.teams

  name = "staging-${each.key}"

  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })

  dynamic "inline_policy" {
    for_each = each.value
    content {
      name = inline_policy.value
      policy = jsonencode({
        Version   = "2012-10-17"
        Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::${each.key}/${inline_policy.value}/*" }]
      })
    }
  }
}

resource "aws_iam_instance_profile" "worker" {
  name = "staging-worker"
  role = module.worker_role.name
}

resource "aws_instance" "bastion" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = module.network.subnet_ids[0]
}

resource "aws_eip" "bastion" {
  instance = aws_instance.bastion.id
  vpc      = true
}

resource "aws_launch_template" "worker" {
  name          = "staging-worker"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"

  vpc_security_group_ids = [module.network.security_group_id]

  iam_instance_profile {
    name = aws_iam_instance_profile.worker.name
  }
}

resource "aws_autoscaling_group" "worker" {
  name                = "staging-worker"
  min_size            = 0
  max_size            = 2
  vpc_zone_identifier = module.network.subnet_ids

  launch_template {
    id = aws_launch_template.worker.id
  }

  tags = [
    { key = "Name", value = "worker", propagate_at_launch = true },
  ]
}

resource "aws_sqs_queue" "jobs" {
  name = "staging-jobs"
}

resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "staging-nightly"
  schedule_expression = "rate(1 day)"
  is_enabled          = false
}

resource "aws_cloudwatch_event_target" "nightly" {
  rule = aws_cloudwatch_event_rule.nightly.name
  arn  = aws_sqs_queue.jobs.arn
}

resource "aws_secretsmanager_secret" "api" {
  name = "staging/api"
}
