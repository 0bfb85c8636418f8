variable "input" {
  type = any
}

resource "aws_kinesis_firehose_delivery_stream" "elasticsearch" {
  destination = "elasticsearch"
  name        = var.input

  elasticsearch_configuration {
    domain_arn = var.input
    index_name = var.input
    role_arn   = var.input
  }

  s3_configuration {
    bucket_arn      = var.input
    buffer_interval = 60
    role_arn        = var.input
  }
}

resource "aws_kinesis_firehose_delivery_stream" "http_endpoint" {
  destination = "http_endpoint"
  name        = var.input

  http_endpoint_configuration {
    url = var.input
  }

  s3_configuration {
    bucket_arn      = var.input
    buffer_interval = 60
    role_arn        = var.input
  }
}

resource "aws_kinesis_firehose_delivery_stream" "opensearch" {
  destination = "opensearch"
  name        = var.input

  opensearch_configuration {
    domain_arn = var.input
    index_name = var.input
    role_arn   = var.input
  }

  s3_configuration {
    bucket_arn      = var.input
    buffer_interval = 60
    role_arn        = var.input
  }
}

resource "aws_kinesis_firehose_delivery_stream" "redshift" {
  destination = "redshift"
  name        = var.input

  redshift_configuration {
    cluster_jdbcurl = var.input
    data_table_name = var.input
    password        = var.input
    role_arn        = var.input
    username        = var.input

    s3_backup_configuration {
      bucket_arn      = var.input
      buffer_interval = 60
      buffer_size     = 5
      role_arn        = var.input
    }
  }

  s3_configuration {
    bucket_arn      = var.input
    buffer_interval = 60
    role_arn        = var.input
  }
}

resource "aws_wafv2_web_acl" "grouped" {
  name  = var.input
  scope = var.input

  default_action {}

  rule {
    name     = var.input
    priority = var.input

    statement {
      rule_group_reference_statement {
        arn = var.input

        excluded_rule {
          name = var.input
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

resource "aws_wafv2_web_acl_logging_configuration" "redacted" {
  log_destination_configs = var.input
  resource_arn            = var.input

  redacted_fields {
    body {}
  }
}

resource "aws_spot_instance_request" "cores" {
  ami            = var.input
  cpu_core_count = 2
  instance_type  = var.input
}

resource "aws_default_vpc" "classic" {
  enable_classiclink = false
}

resource "aws_medialive_channel" "news" {
  channel_class = var.input
  name          = var.input

  destinations {
    id = var.input
  }

  encoder_settings {
    output_groups {
      output_group_settings {}

      outputs {
        output_settings {}
      }
    }

    timecode_config {
      source = var.input
    }
  }

  input_attachments {
    input_attachment_name = var.input
    input_id              = var.input

    input_settings {
      audio_selector {
        name = var.input

        selector_settings {
          audio_track_selection {
            track {
              track = var.input
            }
          }
        }
      }

      caption_selector {
        name = var.input

        selector_settings {
          dvb_tdt_settings {}
        }
      }
    }
  }

  input_specification {
    codec            = var.input
    input_resolution = var.input
    maximum_bitrate  = var.input
  }
}
