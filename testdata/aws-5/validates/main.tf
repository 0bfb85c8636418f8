provider "aws" {
  region                  = "us-east-1"
  s3_force_path_style     = true
  shared_credentials_file = "credentials"
  skip_get_ec2_platforms  = true

  assume_role {
    role_arn         = "arn:aws:iam::123456789012:role/app"
    duration_seconds = 3600
  }

  endpoints {
    s3    = "http://127.0.0.1:4566"
    macie = "http://127.0.0.1:4566"
  }
}

resource "aws_batch_job_queue" "literal" {
  name                 = "jobs"
  priority             = 1
  state                = "ENABLED"
  compute_environments = ["arn:aws:batch:us-east-1:123456789012:compute-environment/a", "arn:aws:batch:us-east-1:123456789012:compute-environment/b"]
}

resource "aws_batch_job_queue" "listed" {
  name                 = "more"
  priority             = 1
  state                = "ENABLED"
  compute_environments = var.arns
}

resource "aws_cloudwatch_event_rule" "off" {
  schedule_expression = "rate(1 day)"
  is_enabled          = false # until launch
}

resource "aws_cloudwatch_event_rule" "maybe" {
  schedule_expression = "rate(1 day)"
  is_enabled          = var.maybe
}

resource "aws_eip" "nat" {
  vpc = true
}

resource "aws_eks_addon" "dns" {
  cluster_name      = "main"
  addon_name        = "coredns"
  resolve_conflicts = "PRESERVE"
}

resource "aws_eks_addon" "chosen" {
  cluster_name      = "main"
  addon_name        = "vpc-cni"
  resolve_conflicts = var.text
}

resource "aws_guardduty_organization_configuration" "all" {
  detector_id = "d"
  auto_enable = var.on
}

resource "aws_instance" "fixed" {
  ami                  = "ami-1"
  instance_type        = "c5.large"
  cpu_core_count       = 1
  cpu_threads_per_core = 2

  lifecycle {
    ignore_changes = [cpu_core_count]
  }
}

resource "aws_instance" "optional" {
  count = 2

  ami                  = "ami-1"
  instance_type        = "c5.large"
  cpu_core_count       = var.cores
  cpu_threads_per_core = var.cores
}

output "cores" {
  value = aws_instance.optional[*].cpu_core_count
}

resource "aws_launch_template" "gpu" {
  name = "gpu"

  elastic_gpu_specifications {
    type = "eg1.medium"
  }

  dynamic "elastic_inference_accelerator" {
    for_each = var.arns
    content {
      type = elastic_inference_accelerator.value
    }
  }
}

resource "aws_networkmanager_core_network" "based" {
  global_network_id  = "g"
  create_base_policy = true
  base_policy_region = "us-east-1"
}

resource "aws_opensearch_domain" "search" {
  domain_name    = "search"
  engine_version = "OpenSearch_2.5"
}

data "aws_opensearch_domain" "search" {
  domain_name = "search"
}

output "dashboards" {
  value = ["https://${aws_opensearch_domain.search.kibana_endpoint}", data.aws_opensearch_domain.search.kibana_endpoint]
}

resource "aws_s3_bucket_lifecycle_configuration" "logs" {
  bucket = "logs"

  rule {
    id     = "old"
    status = "Enabled"
    prefix = "old/"

    expiration {
      days = 30
    }
  }
}

resource "aws_sagemaker_notebook_instance" "notes" {
  name              = "notes"
  role_arn          = "arn:aws:iam::123456789012:role/app"
  instance_type     = "ml.t2.medium"
  accelerator_types = ["ml.eia1.medium"]
}

data "aws_iam_policy_document" "merged" {
  source_json   = "{}"
  override_json = var.text
}

data "aws_identitystore_group" "admins" {
  identity_store_id = "d-1234567890"

  filter {
    attribute_path  = "DisplayName"
    attribute_value = "admins"
  }
}

data "aws_identitystore_user" "ann" {
  identity_store_id = "d-1234567890"

  filter {
    attribute_path  = "UserName"
    attribute_value = "ann"
  }
}

data "aws_lambda_function" "hook" {
  function_name = "hook"
}

data "aws_s3_bucket_object" "config" {
  bucket = "b"
  key    = "config"
}

data "aws_s3_bucket_objects" "all" {
  bucket = "b"
}

output "read" {
  value = [data.aws_lambda_function.hook.source_code_hash, data.aws_s3_bucket_object.config.body, data.aws_s3_bucket_objects.all.keys]
}

data "aws_ecs_task_execution" "once" {
  cluster         = "main"
  task_definition = "job"

  overrides {
    cpu = "256"

    inference_accelerator_overrides {
      device_name = "a"
    }
  }
}

resource "aws_lb_listener" "web" {
  load_balancer_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/a/1"

  default_action {
    type = "forward"
  }

  timeouts {
    read = "5m"
  }
}

resource "aws_autoscaling_group" "literal" {
  min_size             = 0
  max_size             = 1
  launch_configuration = aws_launch_configuration.classic.name

  tags = [
    { key = "Name", value = "web", propagate_at_launch = true },
    { key = "Team", value = "shop", propagate_at_launch = false },
  ]
}

resource "aws_autoscaling_group" "computed" {
  min_size             = 0
  max_size             = 1
  launch_configuration = aws_launch_configuration.classic.name
  tags                 = [for arn in var.arns : { key = arn, value = "yes", propagate_at_launch = true }]

  tag {
    key                 = "Name"
    value               = "web"
    propagate_at_launch = true
  }
}

resource "aws_launch_configuration" "classic" {
  image_id            = "ami-1"
  instance_type       = "t3.micro"
  vpc_classic_link_id = "vpc-1"
}

resource "aws_budgets_budget" "monthly" {
  budget_type = "COST"
  time_unit   = "MONTHLY"

  cost_filters = {
    Service = "Amazon EC2"
  }
}

resource "aws_ce_anomaly_subscription" "daily" {
  name             = "daily"
  frequency        = "DAILY"
  monitor_arn_list = var.arns
  threshold        = 100

  subscriber {
    type    = "EMAIL"
    address = "ops@example.com"
  }
}

resource "aws_cloudwatch_event_target" "task" {
  rule = "nightly"
  arn  = "arn:aws:ecs:us-east-1:123456789012:cluster/main"

  ecs_target {
    task_definition_arn = "arn:aws:ecs:us-east-1:123456789012:task-definition/job"
  }
}

resource "aws_codebuild_project" "build" {
  name         = "build"
  service_role = "arn:aws:iam::123456789012:role/app"

  artifacts {
    type = "NO_ARTIFACTS"
  }

  environment {
    compute_type = "BUILD_GENERAL1_SMALL"
    image        = "build"
    type         = "LINUX_CONTAINER"
  }

  source {
    type = "GITHUB"

    auth {
      type = "OAUTH"
    }
  }
}

resource "aws_connect_queue" "help" {
  instance_id           = "i"
  name                  = "help"
  hours_of_operation_id = "h"
}

data "aws_connect_hours_of_operation" "day" {
  instance_id = "i"
  name        = "day"
}

output "connect" {
  value = [aws_connect_queue.help.quick_connect_ids_associated, data.aws_connect_hours_of_operation.day.hours_of_operation_arn]
}

resource "aws_db_instance" "main" {
  instance_class       = "db.t3.micro"
  name                 = "shop"
  security_group_names = ["classic"]
}

resource "aws_db_instance" "replica" {
  instance_class      = "db.t3.micro"
  replicate_source_db = aws_db_instance.main.id
}

output "database" {
  value = aws_db_instance.main.name
}

resource "aws_dms_replication_subnet_group" "dms" {
  replication_subnet_group_id          = "dms"
  replication_subnet_group_description = "dms"
  subnet_ids                           = ["a", "b"]

  timeouts {
    create = "5m"
  }
}

resource "aws_ecs_cluster" "main" {
  name               = "main"
  capacity_providers = ["FARGATE"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE"
  }
}

resource "aws_elasticache_cluster" "classic" {
  cluster_id           = "classic"
  engine               = "redis"
  security_group_names = ["classic"]
}

resource "aws_elasticache_replication_group" "plain" {
  replication_group_id          = "plain"
  replication_group_description = "Sessions"
  number_cache_clusters         = 2
  availability_zones            = ["us-east-1a", "us-east-1b"]
}

resource "aws_elasticache_replication_group" "sharded" {
  replication_group_id          = "sharded"
  replication_group_description = "Pages"

  cluster_mode {
    num_node_groups         = 2
    replicas_per_node_group = 1
  }
}

resource "aws_elasticache_replication_group" "switched" {
  replication_group_id = "switched"
  description          = "Pages"

  dynamic "cluster_mode" {
    for_each = var.on ? ["true"] : []
    content {
      num_node_groups         = 2
      replicas_per_node_group = 1
    }
  }
}

data "aws_elasticache_replication_group" "other" {
  replication_group_id = "other"
}

output "caches" {
  value = [aws_elasticache_replication_group.sharded.cluster_mode[0].num_node_groups, data.aws_elasticache_replication_group.other.number_cache_clusters]
}

resource "aws_kinesis_firehose_delivery_stream" "s3" {
  name        = "s3"
  destination = "s3"

  s3_configuration {
    role_arn        = "arn:aws:iam::123456789012:role/app"
    bucket_arn      = "arn:aws:s3:::logs"
    buffer_size     = 10
    buffer_interval = 400
  }
}

resource "aws_kinesis_firehose_delivery_stream" "extended" {
  name        = "extended"
  destination = "extended_s3"

  extended_s3_configuration {
    role_arn    = "arn:aws:iam::123456789012:role/app"
    bucket_arn  = "arn:aws:s3:::logs"
    buffer_size = 64

    s3_backup_configuration {
      role_arn        = "arn:aws:iam::123456789012:role/app"
      bucket_arn      = "arn:aws:s3:::backup"
      buffer_interval = 60
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "splunk" {
  name        = "splunk"
  destination = "splunk"

  # Failed events
  s3_configuration {
    role_arn    = "arn:aws:iam::123456789012:role/app"
    bucket_arn  = "arn:aws:s3:::logs"
    buffer_size = 10
  }

  splunk_configuration {
    hec_endpoint = "https://splunk.example.com"
    hec_token    = var.text
  }
}

resource "aws_lightsail_instance" "blog" {
  name              = "blog"
  availability_zone = "us-east-1a"
  blueprint_id      = "wordpress"
  bundle_id         = "nano_2_0"
}

output "blog" {
  value = aws_lightsail_instance.blog.ipv6_address
}

resource "aws_medialive_multiplex_program" "news" {
  multiplex_id = "m"
  program_name = "news"

  multiplex_program_settings {
    program_number             = 1
    preferred_channel_pipeline = "PIPELINE_0"

    video_settings {
      statemux_settings {
        minimum_bitrate = 100000
      }
    }
  }
}

resource "aws_msk_cluster" "events" {
  cluster_name           = "events"
  kafka_version          = "3.2.0"
  number_of_broker_nodes = 3

  broker_node_group_info {
    instance_type   = "kafka.m5.large"
    client_subnets  = ["a"]
    security_groups = ["b"]
    ebs_volume_size = 100
  }
}

resource "aws_networkmanager_core_network" "inline" {
  global_network_id = "g"
  policy_document   = jsonencode({ version = "2021.12" })
}

resource "aws_redshift_cluster" "warehouse" {
  cluster_identifier        = "warehouse"
  node_type                 = "dc2.large"
  cluster_security_groups   = ["classic"]
  aqua_configuration_status = "auto"
}

resource "aws_route" "nat" {
  route_table_id         = "rtb-1"
  destination_cidr_block = "0.0.0.0/0"
  instance_id            = aws_instance.optional[0].id
}

resource "aws_route_table" "private" {
  vpc_id = aws_vpc.main.id

  route {
    cidr_block  = "0.0.0.0/0"
    instance_id = aws_instance.fixed.id
  }
}

resource "aws_secretsmanager_secret" "password" {
  rotation_lambda_arn = "arn:aws:lambda:us-east-1:123456789012:function:rotate"

  rotation_rules {
    automatically_after_days = 7
  }
}

output "rotates" {
  value = aws_secretsmanager_secret.password.rotation_enabled
}

resource "aws_vpc" "main" {
  cidr_block                     = "10.0.0.0/16"
  enable_classiclink             = var.maybe
  enable_classiclink_dns_support = false
}

resource "aws_vpc_peering_connection_options" "peer" {
  vpc_peering_connection_id = "pcx-1"

  requester {
    allow_remote_vpc_dns_resolution  = true
    allow_classic_link_to_remote_vpc = false
  }
}

resource "aws_wafv2_web_acl" "front" {
  name  = "front"
  scope = "REGIONAL"

  default_action {
    allow {}
  }

  rule {
    name     = "common"
    priority = 1

    override_action {
      none {}
    }

    statement {
      managed_rule_group_statement {
        name        = "AWSManagedRulesCommonRuleSet"
        vendor_name = "AWS"

        excluded_rule {
          name = "NoUserAgent_HEADER"
        }

        dynamic "excluded_rule" {
          for_each = var.arns
          content {
            name = excluded_rule.value
          }
        }
      }
    }

    visibility_config {
      cloudwatch_metrics_enabled = false
      metric_name                = "common"
      sampled_requests_enabled   = false
    }
  }

  visibility_config {
    cloudwatch_metrics_enabled = false
    metric_name                = "front"
    sampled_requests_enabled   = false
  }
}

data "aws_subnet_ids" "private" {
  vpc_id = aws_vpc.main.id

  tags = {
    Tier = "private"
  }
}

data "aws_subnet" "private" {
  for_each = data.aws_subnet_ids.private.ids

  id = each.value
}

resource "aws_autoscaling_attachment" "web" {
  autoscaling_group_name = aws_autoscaling_group.literal.name
  alb_target_group_arn   = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/1"
}

resource "aws_rds_cluster" "restored" {
  engine              = "aurora-mysql"
  snapshot_identifier = var.text
}

resource "aws_s3_bucket_lifecycle_configuration" "archive" {
  bucket = "archive"

  rule {
    id     = "archive"
    status = "Enabled"

    filter {}

    transition {
      days          = 30
      storage_class = "GLACIER"
    }
  }
}
