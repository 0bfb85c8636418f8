resource "aws_lb_listener" "web" {
  load_balancer_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/a/1"

  default_action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"
  }

  timeouts {
    read = "5m"
  }
}

resource "aws_alb_listener" "web" {
  load_balancer_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/a/1"

  default_action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"
  }

  timeouts {
    read = "5m"
  }
}

resource "aws_budgets_budget" "monthly" {
  name         = "monthly"
  budget_type  = "COST"
  time_unit    = "MONTHLY"
  cost_filters = { Service = "Amazon EC2" }
}

resource "aws_cloudwatch_event_target" "task" {
  rule = "nightly"
  arn  = "arn:aws:ecs:us-east-1:123456789012:cluster/main"

  ecs_target {
    task_definition_arn = "arn:aws:ecs:us-east-1:123456789012:task-definition/job"
  }
}

resource "aws_db_instance" "main" {
  identifier     = "main"
  instance_class = "db.t3.micro"
  name           = "shop"
}

resource "aws_db_snapshot" "main" {
  db_instance_identifier = aws_db_instance.main.id
  db_snapshot_identifier = "main"
}

output "database" {
  value = [aws_db_instance.main.id, aws_db_instance.main.name]
}

resource "aws_dms_endpoint" "lake" {
  endpoint_id   = "lake"
  endpoint_type = "target"
  engine_name   = "s3"

  s3_settings {
    bucket_name        = "lake"
    ignore_headers_row = 1
  }
}

resource "aws_dms_replication_subnet_group" "main" {
  replication_subnet_group_id          = "dms"
  replication_subnet_group_description = "dms"
  subnet_ids                           = ["a", "b"]

  timeouts {
    create = "5m"
  }
}

resource "aws_sesv2_dedicated_ip_pool" "main" {
  pool_name = "main"

  timeouts {
    create = "5m"
  }
}

resource "aws_elasticache_replication_group" "plain" {
  replication_group_id          = "plain"
  replication_group_description = "Sessions"
  number_cache_clusters         = 2
}

resource "aws_elasticache_replication_group" "sharded" {
  replication_group_id = "sharded"
  description          = "Pages"

  cluster_mode {
    num_node_groups         = 2
    replicas_per_node_group = 1
  }
}

data "aws_elasticache_replication_group" "other" {
  replication_group_id = "other"
}

output "cache" {
  value = [data.aws_elasticache_replication_group.other.number_cache_clusters, data.aws_elasticache_replication_group.other.replication_group_description]
}

resource "aws_launch_configuration" "classic" {
  name                             = "classic"
  image_id                         = "ami-1"
  instance_type                    = "t3.micro"
  vpc_classic_link_id              = "vpc-1"
  vpc_classic_link_security_groups = ["sg-1"]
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

resource "aws_route_table" "inline" {
  vpc_id = "vpc-1"

  route {
    cidr_block  = "0.0.0.0/0"
    instance_id = aws_instance.cores.id
  }
}

resource "aws_route" "nat" {
  route_table_id         = "rtb-1"
  destination_cidr_block = "0.0.0.0/0"
  instance_id            = aws_instance.cores.id
}

resource "aws_networkmanager_core_network" "inline" {
  global_network_id = "g"
  policy_document   = jsonencode({ version = "2021.12" })
}

resource "aws_vpc" "classic" {
  cidr_block                     = "10.0.0.0/16"
  enable_classiclink             = false
  enable_classiclink_dns_support = false
}

resource "aws_default_vpc" "classic" {
  enable_classiclink             = false
  enable_classiclink_dns_support = false
}

resource "aws_vpc_peering_connection" "peer" {
  vpc_id      = "vpc-1"
  peer_vpc_id = "vpc-2"

  requester {
    allow_remote_vpc_dns_resolution  = true
    allow_classic_link_to_remote_vpc = false
    allow_vpc_to_remote_classic_link = false
  }
}

resource "aws_vpc_peering_connection_accepter" "peer" {
  vpc_peering_connection_id = "pcx-1"

  accepter {
    allow_classic_link_to_remote_vpc = false
    allow_vpc_to_remote_classic_link = false
  }
}

resource "aws_vpc_peering_connection_options" "peer" {
  vpc_peering_connection_id = "pcx-1"

  requester {
    allow_classic_link_to_remote_vpc = false
    allow_vpc_to_remote_classic_link = false
  }
}

data "aws_iam_policy_document" "merged" {
  source_json   = jsonencode({ Statement = [{ Sid = "A", Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
  override_json = jsonencode({ Statement = [{ Sid = "B", Effect = "Deny", Action = "s3:PutObject", Resource = "*" }] })
}

output "policy" {
  value = data.aws_iam_policy_document.merged.json
}

# Version 5 adds an argument that has a default and forces a replacement.
resource "aws_eks_cluster" "main" {
  name     = "main"
  role_arn = "arn:aws:iam::123456789012:role/app"

  vpc_config {
    subnet_ids = ["subnet-1"]
  }
}
