# For code written against version 5. It repeats the aws-5 steps for what 5.x only deprecated.
# Some replacements arrived during 6.x, and early releases replace a flow log, so the floor is the release that was checked.
# Inline S3 bucket settings are left to aws-s3-split.
codemod "aws-6" {
  description = "Upgrade to version 6 of the AWS provider"
  requires    = { aws = ">= 6.46" }

  upgrade "aws" {
    from = 5
    to   = 6
  }

  provider "aws" {
    remove "endpoints.iotanalytics" "endpoints.iotevents" "endpoints.lookoutmetrics" { when = true }
    remove "endpoints.opsworks" "endpoints.sdb" "endpoints.simpledb" "endpoints.worklink" { when = true }
    report "s3_us_east_1_regional_endpoint" {
      when    = literal(old) && old == "legacy"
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
    report "stage_name" "stage_description" "canary_settings" "invoke_url" "execution_arn" {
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
    rename "region" { to = "stack_set_instance_region" }
  }

  resource "aws_cloudfront_key_value_store" {
    # `id` held the name and now holds the ID that AWS assigns.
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

  resource "aws_cloudwatch_event_rule" {
    rename "is_enabled" {
      when  = !has(self.state)
      to    = "state"
      value = old ? "ENABLED" : "DISABLED"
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
    set "s3_prefix" { value = "" }
  }

  resource "aws_db_instance" {
    report {
      when    = has(self.character_set_name) && (has(self.replicate_source_db) || has(self.restore_to_point_in_time) || has(self.s3_import) || has(self.snapshot_identifier))
      message = "A replica or restored instance may no longer set character_set_name. Leave it null for those."
    }
  }

  resource "aws_dms_endpoint" {
    report "s3_settings" { message = "Use an aws_dms_s3_endpoint, and move the endpoint with `removed` (destroy = false) and `import` blocks." }
  }

  resource "aws_dx_gateway_association" {
    rename "vpn_gateway_id" { to = "associated_gateway_id" }
  }

  resource "aws_dx_hosted_connection" {
    redirect "region" { to = "connection_region" }
  }

  resource "aws_dynamodb_table" {
    report "global_secondary_index.hash_key" "global_secondary_index.range_key" {
      message = "key_schema blocks replace it, but some releases rebuild the index on that change. Convert by hand and read the plan."
    }
  }

  resource "aws_ecs_task_definition" {
    remove "inference_accelerator" { unsafe = "Drops a setting for Elastic Inference, which AWS has retired. Check the containers' resourceRequirements too." }
  }

  # Every address is a VPC address now, whatever `vpc` said.
  resource "aws_eip" {
    rename "vpc" {
      to    = "domain"
      value = "vpc"
    }
  }

  resource "aws_eks_addon" {
    atomic = true

    # Creation does not accept PRESERVE.
    set "resolve_conflicts_on_create" {
      when   = has(self.resolve_conflicts)
      value  = self.resolve_conflicts == "PRESERVE" ? "NONE" : self.resolve_conflicts
      unsafe = "Plans one in-place update of the add-on."
    }
    rename "resolve_conflicts" {
      to     = "resolve_conflicts_on_update"
      unsafe = "Plans one in-place update of the add-on."
    }
  }

  resource "aws_elasticache_replication_group" {
    # The old default. It may only be set beside a token.
    set "auth_token_update_strategy" {
      when           = has(self.auth_token)
      value          = self.auth_token == null ? null : "ROTATE"
      before_upgrade = true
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
      when  = owner(old, "aws_cloudwatch_log_group.name") != null
      to    = "log_destination"
      value = owner(old, "aws_cloudwatch_log_group.name").arn
    }
    report "log_group_name" { message = "Put the group's ARN in log_destination." }
  }

  resource "aws_guardduty_detector" {
    report "datasources" { message = "Use one aws_guardduty_detector_feature for each data source." }
  }

  resource "aws_guardduty_organization_configuration" {
    report "datasources" { message = "Use one aws_guardduty_organization_configuration_feature for each data source." }
    rename "auto_enable" {
      to    = "auto_enable_organization_members"
      value = old ? "NEW" : "NONE"
    }
  }

  resource "aws_iam_role" {
    report "inline_policy" { message = "Move each policy to an aws_iam_role_policy and import it. Add aws_iam_role_policies_exclusive to keep deleting unlisted policies." }
    report "managed_policy_arns" { message = "Use one aws_iam_role_policy_attachment per policy. Add aws_iam_role_policy_attachments_exclusive to keep detaching unlisted ones." }
  }

  resource "aws_instance" {
    report "user_data" {
      only           = "written"
      before_upgrade = true
      message        = "State and plans now show user_data in clear text. Keep secrets out of it, and put base64 in user_data_base64."
    }
    report "network_interface" { message = "Use primary_network_interface for device 0 and aws_network_interface_attachment for the rest. Check that the plan keeps the instance." }
  }

  resource "aws_instance" "aws_spot_instance_request" {
    rename "cpu_core_count" { to = "cpu_options.core_count" }
    rename "cpu_threads_per_core" { to = "cpu_options.threads_per_core" }
  }

  resource "aws_kendra_data_source" {
    report "configuration.s3_configuration" "configuration.web_crawler_configuration" { message = "Describe the source in template_configuration." }
  }

  resource "aws_kinesis_analytics_application" {
    report { message = "AWS is closing Kinesis Data Analytics for SQL. Rebuild on Flink with aws_kinesisanalyticsv2_application." }
  }

  resource "aws_lakeformation_opt_in" {
    report "resource_data.lf_tag.value" { message = "It becomes a set, `values`. Check that the plan keeps the opt-in." }
  }

  resource "aws_launch_template" {
    remove "elastic_gpu_specifications" "elastic_inference_accelerator" { unsafe = "AWS has retired these accelerators. May create a new template version." }
  }

  resource "aws_media_store_container" "aws_media_store_container_policy" {
    report { message = "AWS is closing MediaStore. Move to S3 or MediaPackage." }
  }

  resource "aws_networkmanager_core_network" {
    rename "base_policy_region" {
      to     = "base_policy_regions"
      value  = [old]
      unsafe = "Plans one in-place update of the core network."
    }
  }

  resource "aws_opensearch_domain" {
    redirect "kibana_endpoint" {
      to     = "dashboard_endpoint"
      unsafe = "The URL's path changes from _plugin/kibana to _dashboards."
    }
  }

  resource "aws_organizations_account" {
    redirect "status" {
      to     = "state"
      unsafe = "state has more values than status had. Check any comparison."
    }
  }

  # Both new defaults change a running cluster, and neither old one should be pinned unseen.
  resource "aws_redshift_cluster" {
    report {
      when           = !has(self.encrypted)
      before_upgrade = true
      message        = "encrypted now defaults to true, which migrates an unencrypted cluster. Set it to what the cluster has."
    }
    report {
      when           = !has(self.publicly_accessible)
      before_upgrade = true
      message        = "publicly_accessible now defaults to false, which cuts off outside clients. Set it explicitly."
    }
    remove "cluster_public_key" "cluster_revision_number" "endpoint" {
      when       = true
      references = "keep"
    }
    remove "logging" { when = old.enable == false }
    extract "logging" {
      when   = self.logging.enable == true
      to     = "aws_redshift_logging"
      link   = { cluster_identifier = source.id }
      import = source.id
      upsert = true
      unsafe = "An import does not read log_destination_type, so the plan may update the logging in place."

      remove "logging.enable" { when = true }
      rename "logging.bucket_name" { to = "bucket_name" }
      rename "logging.log_destination_type" { to = "log_destination_type" }
      rename "logging.log_exports" { to = "log_exports" }
      rename "logging.s3_key_prefix" { to = "s3_key_prefix" }
    }
    report "logging" { message = "Use an aws_redshift_logging resource that exists only while logging is on, imported by cluster identifier." }
    extract "snapshot_copy" {
      to     = "aws_redshift_snapshot_copy"
      link   = { cluster_identifier = source.id }
      import = source.id

      rename "snapshot_copy.destination_region" { to = "destination_region" }
      rename "snapshot_copy.grant_name" { to = "snapshot_copy_grant_name" }
      rename "snapshot_copy.retention_period" { to = "retention_period" }
    }
    # AWS ignores it.
    remove "aqua_configuration_status" { when = true }
  }

  resource "aws_rekognition_stream_processor" {
    redirect "stream_processor_arn" { to = "arn" }
  }

  resource "aws_s3_bucket" {
    report "acceleration_status" "acl" "cors_rule" "grant" "lifecycle_rule" "logging" "object_lock_configuration" "policy" "replication_configuration" "request_payer" "server_side_encryption_configuration" "versioning" "website" {
      only    = "written"
      message = "It is deprecated in favour of a resource of its own, which `-c aws-s3-split` writes."
    }
    report "website_domain" "website_endpoint" { message = "Read it from this bucket's aws_s3_bucket_website_configuration." }
    redirect "region" {
      to             = "bucket_region"
      before_upgrade = true
    }
  }

  resource "aws_s3_bucket_accelerate_configuration" "aws_s3_bucket_acl" "aws_s3_bucket_cors_configuration" "aws_s3_bucket_lifecycle_configuration" "aws_s3_bucket_logging" "aws_s3_bucket_object_lock_configuration" "aws_s3_bucket_request_payment_configuration" "aws_s3_bucket_server_side_encryption_configuration" "aws_s3_bucket_versioning" "aws_s3_bucket_website_configuration" {
    report "expected_bucket_owner" { message = "Deprecated with no successor. Read the plan when you remove it: that can replace this resource." }
  }

  resource "aws_s3_bucket_lifecycle_configuration" {
    rename "rule.prefix" {
      when   = !has(item.filter)
      to     = "rule.filter.prefix"
      unsafe = "Plans an in-place update; the rule matches the same objects."
    }
  }

  resource "aws_s3_bucket_object" {
    report { message = "Change the type to aws_s3_object with `removed` (destroy = false) and `import` blocks. A plain rename can delete the object." }
  }

  resource "aws_s3_bucket_replication_configuration" {
    report "rule.prefix" { message = "Use filter in every rule at once. Each then needs a priority and delete_marker_replication, which prefix rules had enabled." }
  }

  resource "aws_sagemaker_image_version" {
    # `id` held the image's name and now adds the version.
    redirect "id" {
      to             = "image_name"
      before_upgrade = true
    }
  }

  resource "aws_sagemaker_notebook_instance" {
    remove "accelerator_types" { unsafe = "AWS has retired Elastic Inference. Pick an instance_type with its own accelerator if you need one." }
  }

  resource "aws_securitylake_subscriber_notification" {
    redirect "endpoint_id" { to = "subscriber_endpoint" }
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
    set "rule.statement.managed_rule_group_statement.managed_rule_group_configs.aws_managed_rules_bot_control_rule_set.enable_machine_learning" {
      value          = true
      before_upgrade = true
      unsafe         = "Pins the old default. Without it, bot control stops using machine learning."
    }
  }

  data "aws_ami" {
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

  data "aws_ecs_task_execution" {
    remove "overrides.inference_accelerator_overrides" { unsafe = "Drops a setting for Elastic Inference, which AWS has retired." }
  }

  data "aws_globalaccelerator_accelerator" {
    remove "id" {
      references = "keep"
      unsafe     = "id is now read-only. Look the accelerator up by arn or name."
    }
  }

  data "aws_iam_policy_document" {
    rename "source_json" {
      to    = "source_policy_documents"
      value = [old]
    }
    rename "override_json" {
      to    = "override_policy_documents"
      value = [old]
    }
  }

  data "aws_identitystore_group" {
    rename "filter" {
      when = !has(self.group_id)
      to   = "alternate_identifier.unique_attribute"
    }
  }

  data "aws_identitystore_user" {
    rename "filter" {
      when = !has(self.user_id)
      to   = "alternate_identifier.unique_attribute"
    }
  }

  data "aws_kms_secret" {
    report { message = "This data source no longer works. Use aws_kms_secrets." }
  }

  data "aws_lambda_function" "aws_lambda_layer_version" {
    redirect "source_code_hash" { to = "code_sha256" }
  }

  data "aws_networkmanager_core_network_policy_document" {
    rename "segment_actions.via.with_edge_override.use_edge" { to = "segment_actions.via.with_edge_override.use_edge_location" }
  }

  data "aws_opensearch_domain" {
    redirect "kibana_endpoint" {
      to     = "dashboard_endpoint"
      unsafe = "The URL's path changes from _plugin/kibana to _dashboards."
    }
  }

  data "aws_redshift_service_account" {
    report { message = "Grant access to the service principal redshift.amazonaws.com instead of an account." }
  }

  data "aws_region" {
    rename "name" { to = "region" }
  }

  data "aws_s3_bucket" {
    redirect "region" {
      to             = "bucket_region"
      before_upgrade = true
    }
  }

  data "aws_s3_bucket_object" {
    retype { to = "aws_s3_object" }
  }

  data "aws_s3_bucket_objects" {
    retype { to = "aws_s3_objects" }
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
    }
  }

  resource "aws_spot_fleet_request" {
    set "terminate_instances_on_delete" {
      when      = literal(old) && contains(["0", "1"], tostring(old))
      value     = tostring(old) == "1"
      overwrite = true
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
    redirect "id" { to = "arn" }
  }

  resource "aws_auditmanager_account_registration" {
    redirect "id" { to = "region" }
  }

  resource "aws_batch_job_queue" {
    redirect "id" { to = "arn" }
  }

  resource "aws_bcmdataexports_export" {
    redirect "id" {
      to = "arn"
    }
  }

  resource "aws_bedrock_custom_model" {
    redirect "id" { to = "job_arn" }
  }

  resource "aws_bedrock_model_invocation_logging_configuration" {
    redirect "id" { to = "region" }
  }

  resource "aws_bedrock_provisioned_model_throughput" {
    redirect "id" { to = "provisioned_model_arn" }
  }

  resource "aws_codeconnections_connection" {
    redirect "id" { to = "arn" }
  }

  resource "aws_codeconnections_host" {
    redirect "id" { to = "arn" }
  }

  resource "aws_devopsguru_event_sources_config" {
    redirect "id" { to = "region" }
  }

  resource "aws_devopsguru_service_integration" {
    redirect "id" { to = "region" }
  }

  resource "aws_rds_integration" {
    redirect "id" { to = "arn" }
  }

  resource "aws_redshift_logging" {
    redirect "id" { to = "cluster_identifier" }
  }

  resource "aws_resourceexplorer2_index" {
    redirect "id" { to = "arn" }
  }

  resource "aws_resourceexplorer2_view" {
    redirect "id" { to = "arn" }
  }

  resource "aws_s3_directory_bucket" {
    redirect "id" { to = "bucket" }
  }

  resource "aws_securitylake_data_lake" {
    redirect "id" { to = "arn" }
  }

  resource "aws_shield_application_layer_automatic_response" {
    redirect "id" { to = "resource_arn" }
  }

  resource "aws_ssoadmin_application" {
    redirect "application_arn" {
      to = "arn"
    }
    redirect "id" {
      to = "arn"
    }
  }

  resource "aws_ssoadmin_application_assignment_configuration" {
    redirect "id" { to = "application_arn" }
  }
}
