resource "aws_lb_listener" "web" {
  load_balancer_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/a/1"

  default_action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"
  }

  mutual_authentication {
    mode                             = "off"
    ignore_client_certificate_expiry = false
    advertise_trust_store_ca_names   = "off"
    trust_store_arn                  = "arn:aws:elasticloadbalancing:us-east-1:123456789012:truststore/a/1"
  }
}

resource "aws_alb_listener" "web" {
  load_balancer_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/a/1"

  default_action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"
  }

  mutual_authentication {
    mode                             = "off"
    ignore_client_certificate_expiry = false
    advertise_trust_store_ca_names   = "off"
    trust_store_arn                  = "arn:aws:elasticloadbalancing:us-east-1:123456789012:truststore/a/1"
  }
}

resource "aws_api_gateway_account" "main" {
  reset_on_delete = true
}

resource "aws_api_gateway_deployment" "bare" {
  rest_api_id = "api"
  stage_name  = ""
}

resource "aws_batch_compute_environment" "named" {
  compute_environment_name = "named"
  type                     = "UNMANAGED"
}

resource "aws_batch_compute_environment" "prefixed" {
  compute_environment_name_prefix = "prefixed"
  type                            = "UNMANAGED"
}

data "aws_batch_compute_environment" "shared" {
  compute_environment_name = "shared"
}

resource "aws_cloudfront_response_headers_policy" "main" {
  name = "main"
  etag = "E1"

  server_timing_headers_config {
    enabled       = true
    sampling_rate = 1
  }
}

resource "aws_cur_report_definition" "costs" {
  report_name                = "costs"
  time_unit                  = "DAILY"
  format                     = "textORcsv"
  compression                = "GZIP"
  additional_schema_elements = ["RESOURCES"]
  s3_bucket                  = "costs"
  s3_region                  = "us-east-1"
}

resource "aws_elasticache_replication_group" "sessions" {
  replication_group_id       = "sessions"
  description                = "Sessions"
  engine                     = "Redis"
  transit_encryption_enabled = true
  auth_token                 = "a-token-of-enough-length"
}

resource "aws_elasticache_user" "ann" {
  user_id       = "ann"
  user_name     = "ann"
  access_string = "on"
  engine        = "REDIS"
}

resource "aws_elasticache_user_group" "admins" {
  user_group_id = "admins"
  engine        = "REDIS"
}

resource "aws_redshift_cluster" "described" {
  cluster_identifier      = "described"
  node_type               = "dc2.large"
  encrypted               = true
  publicly_accessible     = false
  cluster_public_key      = "key"
  cluster_revision_number = "1"
  endpoint                = "example.com"
}

resource "aws_servicequotas_template" "quota" {
  region       = "us-west-2"
  quota_code   = "L-1"
  service_code = "lambda"
  value        = 80
}

data "aws_servicequotas_templates" "all" {
  region = "us-west-2"
}

resource "aws_wafv2_web_acl" "bots" {
  name  = "bots"
  scope = "REGIONAL"

  default_action {
    allow {}
  }

  rule {
    name     = "bots"
    priority = 1

    override_action {
      none {}
    }

    statement {
      managed_rule_group_statement {
        name        = "AWSManagedRulesBotControlRuleSet"
        vendor_name = "AWS"

        managed_rule_group_configs {
          aws_managed_rules_bot_control_rule_set {
            inspection_level = "TARGETED"
          }
        }
      }
    }

    visibility_config {
      cloudwatch_metrics_enabled = false
      metric_name                = "bots"
      sampled_requests_enabled   = false
    }
  }

  visibility_config {
    cloudwatch_metrics_enabled = false
    metric_name                = "all"
    sampled_requests_enabled   = false
  }
}

data "aws_networkmanager_core_network_policy_document" "edges" {
  core_network_configuration {
    asn_ranges = ["64512-64555"]

    edge_locations {
      location = "us-east-1"
    }
  }

  segments {
    name = "main"
  }

  segment_actions {
    action  = "send-via"
    segment = "main"

    via {
      with_edge_override {
        edge_sets = [["us-east-1"]]
        use_edge  = "us-east-1"
      }
    }
  }
}

data "aws_region" "current" {}

data "aws_region" "named" {
  name = "us-west-2"
}

data "aws_ssmincidents_replication_set" "main" {}

output "looked_up" {
  value = [data.aws_batch_compute_environment.shared.arn, data.aws_servicequotas_templates.all.templates[*].quota_code, jsondecode(data.aws_networkmanager_core_network_policy_document.edges.json)["segment-actions"]]
}

output "regions" {
  value = [data.aws_region.current.id, data.aws_region.current.name, data.aws_region.named.endpoint, data.aws_ssmincidents_replication_set.main.region[*].name]
}

variable "encrypted" {
  type    = bool
  default = null
}

resource "aws_redshift_cluster" "defaults" {
  cluster_identifier = "defaults"
  node_type          = "dc2.large"
  encrypted          = var.encrypted
}

resource "aws_sagemaker_endpoint_configuration" "main" {
  name = "main"

  production_variants {
    variant_name           = "main"
    model_name             = "main"
    instance_type          = "ml.t2.medium"
    initial_instance_count = 1
  }
}

variable "strategy" {
  type    = string
  default = null
}

resource "aws_elasticache_replication_group" "optional_strategy" {
  replication_group_id       = "optional"
  description                = "Optional strategy"
  transit_encryption_enabled = true
  auth_token                 = "a-token-of-enough-length"
  auth_token_update_strategy = var.strategy
}
