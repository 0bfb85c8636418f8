resource "aws_bedrock_model_invocation_logging_configuration" "main" {
  logging_config {
    embedding_data_delivery_enabled = true
    image_data_delivery_enabled     = true
    text_data_delivery_enabled      = true

    cloudwatch_config {
      log_group_name = "group"
      role_arn       = "arn:aws:iam::123456789012:role/app"

      large_data_delivery_s3_config {
        bucket_name = "large"
      }
    }

    s3_config {
      bucket_name = "small"
    }
  }
}

resource "aws_opensearchserverless_security_config" "main" {
  name = "main"
  type = "saml"

  saml_options {
    metadata        = "<xml/>"
    session_timeout = 60
  }
}

data "aws_opensearchserverless_security_config" "main" {
  id = "saml/123456789012/main"
}

resource "aws_paymentcryptography_key" "main" {
  exportable = true

  key_attributes {
    key_algorithm = "TDES_3KEY"
    key_class     = "SYMMETRIC_KEY"
    key_usage     = "TR31_P0_PIN_ENCRYPTION_KEY"

    key_modes_of_use {
      decrypt = true
    }
  }
}

resource "aws_rekognition_stream_processor" "main" {
  name     = "main"
  role_arn = "arn:aws:iam::123456789012:role/app"

  data_sharing_preference {
    opt_in = false
  }

  input {
    kinesis_video_stream {
      arn = "arn:aws:kinesisvideo:us-east-1:123456789012:stream/a/1"
    }
  }

  output {
    s3_destination {
      bucket = "frames"
    }
  }

  regions_of_interest {
    bounding_box {
      height = 0.5
      left   = 0.5
      top    = 0.5
      width  = 0.25
    }
  }

  settings {
    connected_home {
      labels = ["PET"]
    }
  }
}

resource "aws_resiliencehub_resiliency_policy" "main" {
  name = "main"
  tier = "Critical"

  policy {
    az {
      rpo = "1h"
      rto = "2h"
    }

    hardware {
      rpo = "1h"
      rto = "2h"
    }

    region {
      rpo = "1h"
      rto = "2h"
    }

    software {
      rpo = "1h"
      rto = "2h"
    }
  }
}

resource "aws_verifiedpermissions_schema" "main" {
  policy_store_id = "p"

  definition {
    value = jsonencode({ Shop = { entityTypes = {}, actions = {} } })
  }
}

data "aws_lb_listener_rule" "main" {
  arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener-rule/app/a/1/2/3"
}

locals {
  logging    = aws_bedrock_model_invocation_logging_configuration.main
  policy     = aws_resiliencehub_resiliency_policy.main
  actions    = data.aws_lb_listener_rule.main.action
  conditions = data.aws_lb_listener_rule.main.condition
}

output "logging" {
  value = [local.logging.logging_config.cloudwatch_config.large_data_delivery_s3_config.bucket_name, local.logging.logging_config.s3_config.bucket_name]
}

output "saml" {
  value = [aws_opensearchserverless_security_config.main.saml_options.metadata, data.aws_opensearchserverless_security_config.main.saml_options.metadata]
}

output "decrypts" {
  value = aws_paymentcryptography_key.main.key_attributes.key_modes_of_use.decrypt
}

output "width" {
  value = aws_rekognition_stream_processor.main.regions_of_interest[0].bounding_box.width
}

output "recovery" {
  value = [local.policy.policy.az.rto, local.policy.policy.hardware.rto, local.policy.policy.region.rto, local.policy.policy.software.rto]
}

output "schema" {
  value = aws_verifiedpermissions_schema.main.definition.value
}

output "sign_in" {
  value = [local.actions[0].authenticate_cognito.scope, local.actions[1].authenticate_oidc.scope]
}

output "answers" {
  value = [local.actions[2].fixed_response.status_code, local.actions[3].forward.stickiness.duration, local.actions[4].redirect.port]
}

output "host_header" {
  value = [for condition in local.conditions : try(condition.host_header.values, null)]
}

output "http_header" {
  value = [for condition in local.conditions : try(condition.http_header.values, null)]
}

output "http_request_method" {
  value = [for condition in local.conditions : try(condition.http_request_method.values, null)]
}

output "path_pattern" {
  value = [for condition in local.conditions : try(condition.path_pattern.values, null)]
}

output "query_string" {
  value = [for condition in local.conditions : try(condition.query_string.values, null)]
}

output "source_ip" {
  value = [for condition in local.conditions : try(condition.source_ip.values, null)]
}
