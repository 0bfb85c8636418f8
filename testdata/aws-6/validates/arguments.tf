variable "input" {
  type = any
}

resource "aws_accessanalyzer_archive_rule" "flags" {
  analyzer_name = var.input
  rule_name     = var.input

  filter {
    criteria = var.input
    exists   = "1"
  }
}

resource "aws_cloudtrail_event_data_store" "flags" {
  name    = var.input
  suspend = "1"
}

resource "aws_spot_fleet_request" "flags" {
  iam_fleet_role                = var.input
  target_capacity               = var.input
  terminate_instances_on_delete = "1"

  launch_specification {
    ami           = var.input
    instance_type = var.input
  }
}

resource "aws_elasticache_cluster" "flags" {
  auto_minor_version_upgrade = "1"
  cluster_id                 = var.input
  engine                     = var.input
}

resource "aws_imagebuilder_container_recipe" "flags" {
  container_type           = var.input
  dockerfile_template_data = var.input
  name                     = var.input
  parent_image             = var.input
  version                  = var.input

  component {
    component_arn = var.input
  }

  instance_configuration {
    block_device_mapping {
      ebs {
        encrypted = "1"
      }
    }
  }

  target_repository {
    repository_name = var.input
    service         = var.input
  }
}

resource "aws_imagebuilder_image_recipe" "flags" {
  name         = var.input
  parent_image = var.input
  version      = var.input

  block_device_mapping {
    ebs {
      delete_on_termination = "1"
    }
  }

  component {
    component_arn = var.input
  }
}

resource "aws_mq_broker" "flags" {
  broker_name        = var.input
  engine_type        = var.input
  engine_version     = var.input
  host_instance_type = var.input

  logs {
    audit = "1"
  }

  user {
    password = var.input
    username = var.input
  }
}

resource "aws_wafv2_web_acl" "bots" {
  scope = var.input

  default_action {}

  rule {
    name     = var.input
    priority = var.input

    statement {
      managed_rule_group_statement {
        name        = var.input
        vendor_name = var.input

        managed_rule_group_configs {
          aws_managed_rules_bot_control_rule_set {
            inspection_level = var.input
          }
        }
      }
    }

    visibility_config {
      cloudwatch_metrics_enabled = var.input
      metric_name                = var.input
      sampled_requests_enabled   = var.input
    }
  }

  visibility_config {
    cloudwatch_metrics_enabled = var.input
    metric_name                = var.input
    sampled_requests_enabled   = var.input
  }
}

resource "aws_batch_compute_environment" "prefixed" {
  compute_environment_name_prefix = var.input
  type                            = var.input
}

resource "aws_api_gateway_account" "kept" {
  reset_on_delete = false
}

data "aws_servicequotas_templates" "all" {
  region = var.input
}

data "aws_networkmanager_core_network_policy_document" "edges" {
  core_network_configuration {
    asn_ranges = var.input

    edge_locations {
      location = var.input
    }
  }

  segment_actions {
    action  = var.input
    segment = var.input

    via {
      with_edge_override {
        use_edge = var.input
      }
    }
  }

  segments {
    name = var.input
  }
}
