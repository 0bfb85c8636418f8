resource "aws_accessanalyzer_archive_rule" "flags" {
  analyzer_name = "main"
  rule_name     = "main"

  filter {
    criteria = "error"
    exists   = "1"
  }
}

resource "aws_lb_target_group" "flags" {
  name               = "flags"
  port               = 80
  protocol           = "TCP"
  vpc_id             = "vpc-1"
  preserve_client_ip = "1"
}

resource "aws_alb_target_group" "flags" {
  name               = "flags"
  port               = 80
  protocol           = "TCP"
  vpc_id             = "vpc-1"
  preserve_client_ip = "0"
}

resource "aws_elasticache_cluster" "flags" {
  cluster_id                 = "flags"
  engine                     = "redis"
  auto_minor_version_upgrade = "1"
}

resource "aws_elasticache_replication_group" "flags" {
  replication_group_id       = "flags"
  description                = "Flags"
  at_rest_encryption_enabled = "1"
  auto_minor_version_upgrade = "0"
}

resource "aws_evidently_feature" "flags" {
  name    = "flags"
  project = "flags"

  variations {
    name = "on"

    value {
      bool_value = "1"
    }
  }
}

resource "aws_imagebuilder_container_recipe" "flags" {
  name                     = "flags"
  container_type           = "DOCKER"
  dockerfile_template_data = "FROM a"
  parent_image             = "a"
  version                  = "1.0.0"

  component {
    component_arn = "arn:aws:imagebuilder:us-east-1:123456789012:component/a/1"
  }

  instance_configuration {
    block_device_mapping {
      ebs {
        delete_on_termination = "1"
        encrypted             = "0"
      }
    }
  }

  target_repository {
    repository_name = "a"
    service         = "ECR"
  }
}

resource "aws_imagebuilder_image_recipe" "flags" {
  name         = "flags"
  parent_image = "a"
  version      = "1.0.0"

  block_device_mapping {
    ebs {
      delete_on_termination = "1"
      encrypted             = "0"
    }
  }

  component {
    component_arn = "arn:aws:imagebuilder:us-east-1:123456789012:component/a/1"
  }
}

resource "aws_launch_template" "flags" {
  name          = "flags"
  ebs_optimized = 1

  block_device_mappings {
    ebs {
      delete_on_termination = "1"
      encrypted             = "0"
    }
  }

  network_interfaces {
    associate_carrier_ip_address = "0"
    associate_public_ip_address  = "0"
    delete_on_termination        = "1"
    primary_ipv6                 = "0"
  }
}

resource "aws_mq_broker" "flags" {
  broker_name        = "flags"
  engine_type        = "ActiveMQ"
  engine_version     = "5.17"
  host_instance_type = "mq.t3.micro"

  logs {
    audit = "1"
  }

  user {
    username = "user"
    password = "a long password"
  }
}
