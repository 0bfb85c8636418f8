resource "aws_dx_hosted_connection" "read" {
  bandwidth        = var.input
  connection_id    = var.input
  name             = var.input
  owner_account_id = var.input
  vlan             = var.input
}

resource "aws_rekognition_stream_processor" "read" {
  name     = var.input
  role_arn = var.input

  input {
    kinesis_video_stream {
      arn = var.input
    }
  }

  output {
    s3_destination {
      bucket = var.input
    }
  }

  settings {
    connected_home {}
  }
}

resource "aws_sagemaker_image_version" "read" {
  base_image = var.input
  image_name = var.input
}

resource "aws_securitylake_subscriber_notification" "read" {
  subscriber_id = var.input

  configuration {}
}

data "aws_lambda_layer_version" "read" {
  layer_name = var.input
}

data "aws_s3_bucket" "read" {
  bucket = var.input
}

data "aws_ssmincidents_replication_set" "read" {}

data "aws_vpc_endpoint_service" "read" {}

resource "aws_bedrock_model_invocation_logging_configuration" "read" {
  logging_config {
    cloudwatch_config {
      log_group_name = var.input
      role_arn       = var.input

      large_data_delivery_s3_config {
        bucket_name = var.input
      }
    }

    s3_config {
      bucket_name = var.input
    }
  }
}

resource "aws_opensearchserverless_security_config" "read" {
  name = var.input
  type = var.input

  saml_options {
    metadata = var.input
  }
}

resource "aws_paymentcryptography_key" "read" {
  exportable = var.input

  key_attributes {
    key_algorithm = var.input
    key_class     = var.input
    key_usage     = var.input

    key_modes_of_use {}
  }
}

resource "aws_resiliencehub_resiliency_policy" "read" {
  name = var.input
  tier = var.input

  policy {
    az {
      rpo = var.input
      rto = var.input
    }

    hardware {
      rpo = var.input
      rto = var.input
    }

    region {
      rpo = var.input
      rto = var.input
    }

    software {
      rpo = var.input
      rto = var.input
    }
  }
}

data "aws_lb_listener_rule" "read" {
  arn = var.input
}

data "aws_opensearchserverless_security_config" "read" {
  id = var.input
}

resource "aws_api_gateway_domain_name_access_association" "read" {
  access_association_source      = var.input
  access_association_source_type = var.input
  domain_name_arn                = var.input
}

resource "aws_auditmanager_account_registration" "read" {}

resource "aws_bcmdataexports_export" "read" {}

resource "aws_bedrock_custom_model" "read" {
  base_model_identifier = var.input
  custom_model_name     = var.input
  hyperparameters       = var.input
  job_name              = var.input
  role_arn              = var.input

  output_data_config {
    s3_uri = var.input
  }

  training_data_config {
    s3_uri = var.input
  }
}

resource "aws_bedrock_provisioned_model_throughput" "read" {
  model_arn              = var.input
  model_units            = var.input
  provisioned_model_name = var.input
}

resource "aws_codeconnections_connection" "read" {
  name = var.input
}

resource "aws_codeconnections_host" "read" {
  name              = var.input
  provider_endpoint = var.input
  provider_type     = var.input
}

resource "aws_devopsguru_event_sources_config" "read" {
  event_sources {
    amazon_code_guru_profiler {
      status = var.input
    }
  }
}

resource "aws_devopsguru_service_integration" "read" {
  kms_server_side_encryption {}

  logs_anomaly_detection {}

  ops_center {}
}

resource "aws_rds_integration" "read" {
  integration_name = var.input
  source_arn       = var.input
  target_arn       = var.input
}

resource "aws_redshift_logging" "read" {
  cluster_identifier = var.input
}

resource "aws_resourceexplorer2_view" "read" {
  name = var.input
}

resource "aws_s3_directory_bucket" "read" {
  bucket = var.input

  location {
    name = var.input
  }
}

resource "aws_securitylake_data_lake" "read" {
  meta_store_manager_role_arn = var.input

  configuration {
    region = var.input
  }
}

resource "aws_shield_application_layer_automatic_response" "read" {
  action       = var.input
  resource_arn = var.input
}

resource "aws_ssoadmin_application" "read" {
  application_provider_arn = var.input
  instance_arn             = var.input
  name                     = var.input
}

resource "aws_ssoadmin_application_assignment_configuration" "read" {
  application_arn     = var.input
  assignment_required = var.input
}

output "redirected" {
  value = [
    aws_dx_hosted_connection.read.region,
    aws_rekognition_stream_processor.read.stream_processor_arn,
    aws_sagemaker_image_version.read.id,
    aws_securitylake_subscriber_notification.read.endpoint_id,
    data.aws_lambda_layer_version.read.source_code_hash,
    data.aws_s3_bucket.read.region,
    data.aws_ssmincidents_replication_set.read.region,
    data.aws_vpc_endpoint_service.read.region,
    aws_bedrock_model_invocation_logging_configuration.read.logging_config,
    aws_bedrock_model_invocation_logging_configuration.read.logging_config.cloudwatch_config,
    aws_bedrock_model_invocation_logging_configuration.read.logging_config.cloudwatch_config.large_data_delivery_s3_config,
    aws_bedrock_model_invocation_logging_configuration.read.logging_config.s3_config,
    aws_opensearchserverless_security_config.read.saml_options,
    aws_paymentcryptography_key.read.key_attributes,
    aws_paymentcryptography_key.read.key_attributes.key_modes_of_use,
    aws_rekognition_stream_processor.read.regions_of_interest[0].bounding_box,
    aws_resiliencehub_resiliency_policy.read.policy,
    aws_resiliencehub_resiliency_policy.read.policy.az,
    aws_resiliencehub_resiliency_policy.read.policy.hardware,
    aws_resiliencehub_resiliency_policy.read.policy.region,
    aws_resiliencehub_resiliency_policy.read.policy.software,
    data.aws_lb_listener_rule.read.action[0].authenticate_cognito,
    data.aws_lb_listener_rule.read.action[0].authenticate_oidc,
    data.aws_lb_listener_rule.read.action[0].fixed_response,
    data.aws_lb_listener_rule.read.action[0].forward,
    data.aws_lb_listener_rule.read.action[0].forward.stickiness,
    data.aws_lb_listener_rule.read.action[0].redirect,
    one(data.aws_lb_listener_rule.read.condition).host_header,
    one(data.aws_lb_listener_rule.read.condition).http_header,
    one(data.aws_lb_listener_rule.read.condition).http_request_method,
    one(data.aws_lb_listener_rule.read.condition).path_pattern,
    one(data.aws_lb_listener_rule.read.condition).query_string,
    one(data.aws_lb_listener_rule.read.condition).source_ip,
    data.aws_opensearchserverless_security_config.read.saml_options,
    aws_api_gateway_domain_name_access_association.read.id,
    aws_auditmanager_account_registration.read.id,
    aws_bcmdataexports_export.read.id,
    aws_bedrock_custom_model.read.id,
    aws_bedrock_model_invocation_logging_configuration.read.id,
    aws_bedrock_provisioned_model_throughput.read.id,
    aws_codeconnections_connection.read.id,
    aws_codeconnections_host.read.id,
    aws_devopsguru_event_sources_config.read.id,
    aws_devopsguru_service_integration.read.id,
    aws_rds_integration.read.id,
    aws_redshift_logging.read.id,
    aws_resourceexplorer2_view.read.id,
    aws_s3_directory_bucket.read.id,
    aws_securitylake_data_lake.read.id,
    aws_shield_application_layer_automatic_response.read.id,
    aws_ssoadmin_application.read.application_arn,
    aws_ssoadmin_application.read.id,
    aws_ssoadmin_application_assignment_configuration.read.id,
  ]
}
