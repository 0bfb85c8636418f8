# For code written against version 5.
# Some replacements arrived during 6.x, and early releases replace a flow log, so the floor is the release that was checked.
# Inline S3 bucket settings are left to aws-s3-split.
codemod "aws-6" {
  description = "Upgrade to version 6 of the AWS provider"
  requires    = { aws = ">= 6.46" }

  upgrade "aws" {
    from = 5
    to   = 6
  }

  include "./parts/aws-deprecated-in-5.hcl" {}
  include "./parts/aws-iam-role.hcl" {}
  include "./parts/aws-s3-object.hcl" {}
  include "./parts/aws-user-data.hcl" {}

  provider "aws" {
    remove "endpoints.iotanalytics" "endpoints.iotevents" "endpoints.lookoutmetrics" { when = true }
    remove "endpoints.opsworks" "endpoints.sdb" "endpoints.simpledb" "endpoints.worklink" { when = true }
    report "s3_us_east_1_regional_endpoint" {
      when    = literal(old) && old == "legacy"
      impact  = "deprecated"
      message = "The global S3 endpoint is deprecated. Remove this once the regional one is reachable from where you run Terraform."
    }
  }

  resource "aws_alb_listener" "aws_lb_listener" {
    # Only accepted in verify mode.
    remove "mutual_authentication.advertise_trust_store_ca_names" "mutual_authentication.ignore_client_certificate_expiry" "mutual_authentication.trust_store_arn" {
      when       = literal(item.mode) && lower(item.mode) != "verify"
      references = "keep"
    }
    report "mutual_authentication" {
      when    = literal(old.mode) && lower(old.mode) == "verify" && !has(old.trust_store_arn)
      message = "Verify mode now needs a trust_store_arn."
    }
  }

  resource "aws_api_gateway_account" {
    remove "reset_on_delete" { when = literal(old) && old == true }
    remove "reset_on_delete" { unsafe = "Destroying this resource now always resets the account's settings. A `removed` block avoids that." }
  }

  resource "aws_api_gateway_deployment" {
    # An empty name made no stage.
    remove "stage_name" { when = literal(old) && old == "" }
    extract "stage_name" "stage_description" {
      when   = has(self.stage_name) && !has(self.canary_settings)
      to     = "aws_api_gateway_stage"
      link   = { rest_api_id = source.rest_api_id, deployment_id = source.id, variables = self.variables }
      import = "${source.rest_api_id}/${self.stage_name}"
      carry  = ["invoke_url", "execution_arn"]
      unsafe = "The stage is now managed: settings made elsewhere show as drift. The deployment needs create_before_destroy."

      rename "stage_description" { to = "description" }
    }
    # Where the step above declines, it gives its own reason.
    report "stage_name" "stage_description" {
      when    = !has(self.stage_name) || has(self.canary_settings)
      message = "This moved to aws_api_gateway_stage. Import an existing stage as REST_API_ID/STAGE_NAME."
    }
    report "canary_settings" "invoke_url" "execution_arn" {
      message = "This moved to aws_api_gateway_stage. Import an existing stage as REST_API_ID/STAGE_NAME."
    }
  }

  resource "aws_auditmanager_assessment" {
    report "roles" {
      when    = !is_block(old)
      message = "Write each role as a roles block; the list syntax is no longer accepted."
    }
  }

  resource "aws_batch_compute_environment" {
    rename "compute_environment_name" { to = "name" }
    rename "compute_environment_name_prefix" { to = "name_prefix" }
  }

  resource "aws_batch_job_queue" {
    rename "compute_environments" {
      to       = "compute_environment_order"
      for_each = old
      content {
        compute_environment = each.value
        order               = each.key
      }
    }
  }

  resource "aws_cloudformation_stack_set_instance" {
    rename "region" {
      to     = "stack_set_instance_region"
      unsafe = "Check that the plan keeps the instance. Without a refresh, it is replaced."
    }
  }

  resource "aws_cloudfront_key_value_store" {
    # source: internal/service/cloudfront/key_value_store.go now fills `id`, which held the name, with AWS's own ID.
    redirect "id" {
      to             = "name"
      before_upgrade = true
    }
  }

  resource "aws_cloudfront_response_headers_policy" {
    remove "etag" {
      when       = true
      references = "keep"
    }
  }

  resource "aws_cognito_user_in_group" {
    report "id" {
      before_upgrade = true
      message        = "id is now the pool ID, group name and username, joined by commas."
    }
  }

  resource "aws_config_aggregate_authorization" {
    report "region" {
      message = "Renaming this to authorized_aws_region replaces the authorization. Remove it from state and import it again to avoid that."
    }
  }

  resource "aws_cur_report_definition" {
    set "s3_prefix" {
      value    = ""
      fallback = true
    }
  }

  resource "aws_db_instance" {
    report "character_set_name" {
      when    = has(old) && (has(self.replicate_source_db) && (!nullable(old) || !nullable(self.replicate_source_db)) || has(self.snapshot_identifier) && (!nullable(old) || !nullable(self.snapshot_identifier)) || !nullable(old) && (has(self.restore_to_point_in_time) || has(self.s3_import)))
      only    = "written"
      message = "A replica or restored instance may no longer set it. Remove it, or make each of the two null, and not \"\", where the other is used."
    }
  }

  resource "aws_dms_endpoint" {
    report "s3_settings" { message = "Use an aws_dms_s3_endpoint, and move the endpoint with `removed` (destroy = false) and `import` blocks." }
  }

  resource "aws_dx_gateway_association" {
    rename "vpn_gateway_id" {
      to     = "associated_gateway_id"
      unsafe = "Check that the plan keeps the association."
    }
  }

  resource "aws_dx_hosted_connection" {
    # source: internal/service/directconnect/hosted_connection.go sets both from one field.
    redirect "region" { to = "connection_region" }
  }

  resource "aws_dynamodb_table" {
    atomic = true

    rename "global_secondary_index.hash_key" {
      when = !has(item.key_schema) && !has(item.range_key)
      to   = "global_secondary_index.key_schema"
      content {
        attribute_name = old
        key_type       = "HASH"
      }
    }
    # The hash key must come first, and an empty name meant no range key.
    rename "global_secondary_index.hash_key" {
      when     = !has(item.key_schema)
      to       = "global_secondary_index.key_schema"
      for_each = compact([old, item.range_key])
      content {
        attribute_name = each.value
        key_type       = each.key == 0 ? "HASH" : "RANGE"
      }
    }
    remove "global_secondary_index.range_key" { when = !has(item.hash_key) }
  }

  resource "aws_ecs_task_definition" {
    remove "inference_accelerator" { unsafe = "Drops a setting for Elastic Inference, which AWS has retired. Check the containers' resourceRequirements too." }
  }

  resource "aws_elasticache_replication_group" {
    # The old default. It may only be set beside a token.
    set "auth_token_update_strategy" {
      when           = has(self.auth_token)
      value          = self.auth_token == null ? null : "ROTATE"
      before_upgrade = true
    }
    set "auth_token_update_strategy" {
      when           = has(old) && !nullable(self.auth_token)
      value          = "ROTATE"
      fallback       = true
      before_upgrade = true
    }
    report "auth_token_update_strategy" {
      when           = has(self.auth_token) && nullable(old) && !contains(origins(old), "literal")
      only           = "written"
      before_upgrade = true
      message        = "Null no longer means \"ROTATE\". Fall back to that wherever auth_token is set."
    }
  }

  resource "aws_elasticache_replication_group" "aws_elasticache_user" "aws_elasticache_user_group" {
    set "engine" {
      when      = literal(old) && old != lower(old)
      value     = lower(old)
      overwrite = true
    }
  }

  resource "aws_elastictranscoder_*" {
    report { message = "AWS is closing Elastic Transcoder. Move to MediaConvert." }
  }

  resource "aws_evidently_*" {
    report { message = "AWS is closing Evidently. Move to AppConfig feature flags." }
  }

  resource "aws_flow_log" {
    rename "log_group_name" {
      when  = owner(old, "aws_cloudwatch_log_group.name") != null && !has(definition(old).provider) && !has(self.provider)
      to    = "log_destination"
      value = owner(old, "aws_cloudwatch_log_group.name").arn
    }
    rename "log_group_name" {
      when   = owner(old, "aws_cloudwatch_log_group.name") != null
      to     = "log_destination"
      value  = owner(old, "aws_cloudwatch_log_group.name").arn
      unsafe = "The name meant a group in the flow log's own account and region. If this one is elsewhere, the flow log is replaced."
    }
    report "log_group_name" { message = "Put the group's ARN in log_destination." }
  }

  resource "aws_guardduty_detector" {
    report "datasources" { message = "Use one aws_guardduty_detector_feature for each data source." }
  }

  resource "aws_guardduty_organization_configuration" {
    report "datasources" { message = "Use one aws_guardduty_organization_configuration_feature for each data source." }
  }

  resource "aws_instance" {
    atomic = true

    # The successor is for an instance with one interface, and has no delete_on_termination.
    rename "network_interface" {
      when    = join(",", self.network_interface[*].device_index) == "0" && tobool(old.delete_on_termination) != true && !has(old.network_card_index)
      unknown = "skip"
      to      = "primary_network_interface"
      content {
        network_interface_id = old.network_interface_id
      }
    }
  }

  resource "aws_instance" {
    report "network_interface" {
      only    = "written"
      message = "Use primary_network_interface for device 0, and import an aws_network_interface_attachment for each other one. Check that the plan keeps the instance."
    }
  }

  resource "aws_kinesis_analytics_application" {
    report { message = "AWS is closing Kinesis Data Analytics for SQL. Rebuild on Flink with aws_kinesisanalyticsv2_application." }
  }

  resource "aws_lakeformation_opt_in" {
    report "resource_data.lf_tag.value" { message = "It becomes a set, `values`. Check that the plan keeps the opt-in." }
  }

  resource "aws_media_store_container" "aws_media_store_container_policy" {
    report { message = "AWS is closing MediaStore. Move to S3 or MediaPackage." }
  }

  resource "aws_organizations_account" {
    redirect "status" {
      to     = "state"
      unsafe = "state has more values than status had. Check any comparison."
    }
  }

  resource "aws_redshift_cluster" {
    # The old defaults. The new ones would migrate an unencrypted cluster, and cut off outside clients.
    set "encrypted" {
      value          = false
      fallback       = true
      before_upgrade = true
    }
    set "publicly_accessible" {
      value          = true
      fallback       = true
      before_upgrade = true
    }
    remove "cluster_public_key" "cluster_revision_number" "endpoint" {
      when       = true
      references = "keep"
    }
  }

  resource "aws_rekognition_stream_processor" {
    redirect "stream_processor_arn" {
      to     = "arn"
      unsafe = "Check in the plan that the successor has the same value."
    }
  }

  resource "aws_s3_bucket" {
    redirect "region" {
      to             = "bucket_region"
      before_upgrade = true
    }
  }

  resource "aws_s3_bucket_accelerate_configuration" "aws_s3_bucket_acl" "aws_s3_bucket_cors_configuration" "aws_s3_bucket_lifecycle_configuration" "aws_s3_bucket_logging" "aws_s3_bucket_object_lock_configuration" "aws_s3_bucket_request_payment_configuration" "aws_s3_bucket_server_side_encryption_configuration" "aws_s3_bucket_versioning" "aws_s3_bucket_website_configuration" {
    report "expected_bucket_owner" { message = "Deprecated with no successor. Read the plan when you remove it: that can replace this resource." }
  }

  # `id` was the key. It becomes BUCKET/KEY when the object is next created, so no plan shows it at the upgrade.
  resource "aws_s3_object" {
    redirect "id" {
      to             = "key"
      before_upgrade = true
    }
  }

  resource "aws_sagemaker_endpoint_configuration" {
    # The old default. A variant with no model of its own takes no weight.
    set "production_variants.initial_variant_weight" {
      when           = has(item.model_name)
      value          = 1
      fallback       = true
      before_upgrade = true
    }
  }

  resource "aws_sagemaker_image_version" {
    # source: internal/service/sagemaker/image_version_migrate.go adds the version to `id`, which held the image's name.
    redirect "id" {
      to             = "image_name"
      before_upgrade = true
    }
  }

  resource "aws_securitylake_subscriber_notification" {
    redirect "endpoint_id" {
      to     = "subscriber_endpoint"
      unsafe = "Check in the plan that the successor has the same value."
    }
  }

  resource "aws_service_discovery_service" {
    report "health_check_custom_config.failure_threshold" { message = "AWS always uses 1. Read the plan when you remove it: that can replace the service." }
  }

  resource "aws_servicequotas_template" {
    rename "region" { to = "aws_region" }
  }

  resource "aws_spot_instance_request" {
    remove "block_duration_minutes" { unsafe = "Drops the fixed duration, so the instance can be interrupted at any time." }
    remove "network_interface.network_card_index" {
      references = "keep"
      unsafe     = "The card can no longer be chosen. Check that the plan keeps the request."
    }
  }

  resource "aws_ssm_association" {
    rename "instance_id" {
      to     = "targets"
      unsafe = "May plan an in-place update, which runs the association again."
      content {
        key    = "InstanceIds"
        values = [old]
      }
    }
  }

  resource "aws_ssmincidents_replication_set" {
    report "region" { message = "Rename these blocks to regions, and check that the plan adds and removes no region." }
  }

  resource "aws_ssoadmin_account_assignment" {
    report {
      when    = !has(self.target_type)
      message = "target_type is now required. Set it to \"AWS_ACCOUNT\" and check that the plan keeps the assignment."
    }
  }

  resource "aws_wafv2_web_acl" {
    # The old default. Without it, bot control stops using machine learning.
    set "rule.statement.managed_rule_group_statement.managed_rule_group_configs.aws_managed_rules_bot_control_rule_set.enable_machine_learning" {
      value          = true
      fallback       = true
      before_upgrade = true
    }
  }

  data "aws_ami" {
    # The filter admits only Amazon's images already, but the provider does not count it.
    set "owners" {
      when     = self.most_recent == true && join(",", element(self.filter[*].values, index(self.filter[*].name, "owner-alias"))) == "amazon"
      unknown  = "skip"
      value    = ["amazon"]
      fallback = true
    }
    report {
      when    = literal(self.most_recent) && self.most_recent == true && !has(self.owners) && !has(self.allow_unsafe_filter) && !contains(self.filter[*].name, "owner-id") && !contains(self.filter[*].name, "image-id")
      unknown = "skip"
      message = "most_recent without an owner is now an error, since anyone can publish a matching image. Set owners."
    }
  }

  data "aws_batch_compute_environment" {
    rename "compute_environment_name" { to = "name" }
  }

  data "aws_cloudtrail_service_account" {
    report { message = "Grant access to the service principal cloudtrail.amazonaws.com instead of an account." }
  }

  data "aws_cognito_user_pool" {
    redirect "user_pool_tags" { to = "tags" }
  }

  data "aws_globalaccelerator_accelerator" {
    remove "id" {
      references = "keep"
      unsafe     = "id is now read-only. Look the accelerator up by arn or name."
    }
  }

  data "aws_kms_secret" {
    report { message = "This data source no longer works. Use aws_kms_secrets." }
  }

  data "aws_networkmanager_core_network_policy_document" {
    rename "segment_actions.via.with_edge_override.use_edge" { to = "segment_actions.via.with_edge_override.use_edge_location" }
  }

  data "aws_region" {
    rename "name" { to = "region" }
    # From 6.47, which is newer than the bundled schema.
    redirect "id" {
      to     = "region"
      impact = "deprecated"
    }
  }

  data "aws_s3_bucket" {
    redirect "region" {
      to             = "bucket_region"
      before_upgrade = true
    }
  }

  data "aws_servicequotas_templates" {
    rename "region" { to = "aws_region" }
  }

  data "aws_ssmincidents_replication_set" {
    redirect "region" { to = "regions" }
  }

  data "aws_vpc_endpoint_service" {
    redirect "region" { to = "service_region" }
  }

  data "aws_vpc_peering_connection" {
    redirect "region" { to = "requester_region" }
    report "region" "peer_region" {
      only    = "written"
      message = "region and peer_region are now read-only. Match on requester-vpc-info or accepter-vpc-info with a filter block."
    }
  }

  # Booleans no longer accept 0 and 1.

  resource "aws_accessanalyzer_archive_rule" {
    set "filter.exists" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
    }
  }

  resource "aws_alb_target_group" "aws_lb_target_group" {
    set "preserve_client_ip" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
    }
  }

  resource "aws_cloudtrail_event_data_store" {
    set "suspend" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
      unsafe    = "Plans one in-place update, as state has the old spelling."
    }
  }

  resource "aws_spot_fleet_request" {
    set "terminate_instances_on_delete" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
      unsafe    = "Plans one in-place update, as state has the old spelling."
    }
  }

  resource "aws_elasticache_cluster" {
    set "auto_minor_version_upgrade" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
    }
  }

  resource "aws_elasticache_replication_group" {
    set "at_rest_encryption_enabled" "auto_minor_version_upgrade" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
    }
  }

  resource "aws_evidently_feature" {
    set "variations.value.bool_value" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
    }
  }

  resource "aws_imagebuilder_container_recipe" {
    set "instance_configuration.block_device_mapping.ebs.delete_on_termination" "instance_configuration.block_device_mapping.ebs.encrypted" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
    }
  }

  resource "aws_imagebuilder_image_recipe" {
    set "block_device_mapping.ebs.delete_on_termination" "block_device_mapping.ebs.encrypted" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
    }
  }

  resource "aws_launch_template" {
    set "ebs_optimized" "block_device_mappings.ebs.delete_on_termination" "block_device_mappings.ebs.encrypted" "network_interfaces.associate_carrier_ip_address" "network_interfaces.associate_public_ip_address" "network_interfaces.delete_on_termination" "network_interfaces.primary_ipv6" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
    }
  }

  resource "aws_mq_broker" {
    set "logs.audit" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
    }
  }

  # Single blocks that became lists: references need an index.

  resource "aws_bedrock_model_invocation_logging_configuration" {
    redirect "logging_config" "logging_config.cloudwatch_config" { index = 0 }
    redirect "logging_config.cloudwatch_config.large_data_delivery_s3_config" { index = 0 }
    redirect "logging_config.s3_config" { index = 0 }
  }

  resource "aws_opensearchserverless_security_config" {
    redirect "saml_options" { index = 0 }
  }

  resource "aws_paymentcryptography_key" {
    redirect "key_attributes" "key_attributes.key_modes_of_use" { index = 0 }
  }

  resource "aws_rekognition_stream_processor" {
    redirect "regions_of_interest.bounding_box" { index = 0 }
  }

  resource "aws_resiliencehub_resiliency_policy" {
    redirect "policy" "policy.az" "policy.hardware" "policy.region" "policy.software" { index = 0 }
  }

  resource "aws_verifiedpermissions_schema" {
    redirect "definition" { index = 0 }
  }

  data "aws_lb_listener_rule" {
    redirect "action.authenticate_cognito" "action.authenticate_oidc" "action.fixed_response" { index = 0 }
    redirect "action.forward" "action.forward.stickiness" "action.redirect" "condition.host_header" { index = 0 }
    redirect "condition.http_header" "condition.http_request_method" "condition.path_pattern" { index = 0 }
    redirect "condition.query_string" "condition.source_ip" { index = 0 }
  }

  data "aws_opensearchserverless_security_config" {
    redirect "saml_options" { index = 0 }
  }

  # Deprecated copies of another attribute.

  resource "aws_api_gateway_domain_name_access_association" {
    # source: internal/service/apigateway/domain_name_access_association.go
    redirect "id" { to = "arn" }
  }

  resource "aws_auditmanager_account_registration" {
    # source: internal/service/auditmanager/account_registration.go
    redirect "id" { to = "region" }
  }

  resource "aws_batch_job_queue" {
    redirect "id" { to = "arn" }
  }

  resource "aws_bcmdataexports_export" {
    # source: internal/service/bcmdataexports/export.go
    redirect "id" { to = "arn" }
  }

  resource "aws_bedrock_custom_model" {
    # source: internal/service/bedrock/custom_model.go
    redirect "id" { to = "job_arn" }
  }

  resource "aws_bedrock_model_invocation_logging_configuration" {
    # source: internal/service/bedrock/model_invocation_logging_configuration.go
    redirect "id" { to = "region" }
  }

  resource "aws_bedrock_provisioned_model_throughput" {
    # source: internal/service/bedrock/provisioned_model_throughput.go
    redirect "id" { to = "provisioned_model_arn" }
  }

  resource "aws_codeconnections_connection" {
    # source: internal/service/codeconnections/connection.go
    redirect "id" { to = "arn" }
  }

  resource "aws_codeconnections_host" {
    # source: internal/service/codeconnections/host.go
    redirect "id" { to = "arn" }
  }

  resource "aws_devopsguru_event_sources_config" {
    # source: internal/service/devopsguru/event_sources_config.go
    redirect "id" { to = "region" }
  }

  resource "aws_devopsguru_service_integration" {
    # source: internal/service/devopsguru/service_integration.go
    redirect "id" { to = "region" }
  }

  resource "aws_rds_integration" {
    # source: internal/service/rds/integration.go
    redirect "id" { to = "arn" }
  }

  resource "aws_redshift_logging" {
    # source: internal/service/redshift/logging.go
    redirect "id" { to = "cluster_identifier" }
  }

  resource "aws_resourceexplorer2_index" {
    # source: internal/service/resourceexplorer2/index.go
    redirect "id" { to = "arn" }
  }

  resource "aws_resourceexplorer2_view" {
    # source: internal/service/resourceexplorer2/view.go
    redirect "id" { to = "arn" }
  }

  resource "aws_s3_directory_bucket" {
    # source: internal/service/s3/directory_bucket.go
    redirect "id" { to = "bucket" }
  }

  resource "aws_securitylake_data_lake" {
    # source: internal/service/securitylake/data_lake.go
    redirect "id" { to = "arn" }
  }

  resource "aws_shield_application_layer_automatic_response" {
    # source: internal/service/shield/application_layer_automatic_response.go
    redirect "id" { to = "resource_arn" }
  }

  resource "aws_ssoadmin_application" {
    # source: internal/service/ssoadmin/application.go
    redirect "application_arn" "id" { to = "arn" }
  }

  resource "aws_ssoadmin_application_assignment_configuration" {
    # source: internal/service/ssoadmin/application_assignment_configuration.go
    redirect "id" { to = "application_arn" }
  }
}
