# For code written against version 4. Some replacements arrived during 5.x, hence the last release as the floor.
# Inline S3 bucket settings are left to aws-s3-split.
codemod "aws-5" {
  description = "Upgrade to version 5 of the AWS provider"
  requires    = { aws = ">= 5.100" }

  upgrade "aws" {
    from = 4
    to   = 5
  }

  include "./parts/aws-deprecated-in-5.hcl" {}
  include "./parts/aws-iam-role.hcl" {}
  include "./parts/aws-s3-object.hcl" {}
  include "./parts/aws-db-identifier.hcl" {}

  provider "aws" {
    rename "s3_force_path_style" { to = "s3_use_path_style" }
    rename "shared_credentials_file" {
      to    = "shared_credentials_files"
      value = [old]
    }
    rename "assume_role.duration_seconds" {
      to    = "assume_role.duration"
      value = "${old}s"
    }
    remove "skip_get_ec2_platforms" { when = true }

    # Endpoints that version 5 does not accept.
    remove "endpoints.alexaforbusiness" "endpoints.amplifybackend" "endpoints.amplifyuibuilder" { when = true }
    remove "endpoints.apigatewaymanagementapi" "endpoints.appconfigdata" { when = true }
    remove "endpoints.applicationcostprofiler" "endpoints.applicationdiscovery" { when = true }
    remove "endpoints.applicationdiscoveryservice" "endpoints.augmentedairuntime" { when = true }
    remove "endpoints.backupgateway" "endpoints.billingconductor" "endpoints.braket" { when = true }
    remove "endpoints.chimesdkidentity" "endpoints.chimesdkmeetings" "endpoints.chimesdkmessaging" { when = true }
    remove "endpoints.clouddirectory" "endpoints.cloudsearchdomain" "endpoints.codestar" { when = true }
    remove "endpoints.cognitosync" "endpoints.comprehendmedical" "endpoints.connectcontactlens" { when = true }
    remove "endpoints.connectparticipant" "endpoints.connectwisdomservice" "endpoints.discovery" { when = true }
    remove "endpoints.dynamodbstreams" "endpoints.ebs" "endpoints.ec2instanceconnect" { when = true }
    remove "endpoints.elasticinference" "endpoints.finspacedata" "endpoints.forecast" { when = true }
    remove "endpoints.forecastquery" "endpoints.forecastqueryservice" "endpoints.forecastservice" { when = true }
    remove "endpoints.frauddetector" "endpoints.greengrassv2" "endpoints.health" "endpoints.honeycode" { when = true }
    remove "endpoints.iot1clickdevices" "endpoints.iot1clickdevicesservice" { when = true }
    remove "endpoints.iot1clickprojects" "endpoints.iotdata" "endpoints.iotdataplane" { when = true }
    remove "endpoints.iotdeviceadvisor" "endpoints.ioteventsdata" "endpoints.iotfleethub" { when = true }
    remove "endpoints.iotjobsdata" "endpoints.iotjobsdataplane" "endpoints.iotsecuretunneling" { when = true }
    remove "endpoints.iotsitewise" "endpoints.iotthingsgraph" "endpoints.iottwinmaker" { when = true }
    remove "endpoints.iotwireless" "endpoints.kinesisvideoarchivedmedia" "endpoints.kinesisvideomedia" { when = true }
    remove "endpoints.kinesisvideosignaling" "endpoints.kinesisvideosignalingchannels" { when = true }
    remove "endpoints.lexruntime" "endpoints.lexruntimeservice" "endpoints.lexruntimev2" { when = true }
    remove "endpoints.lexv2runtime" "endpoints.lookoutequipment" "endpoints.lookoutforvision" { when = true }
    remove "endpoints.lookoutvision" "endpoints.machinelearning" "endpoints.macie" { when = true }
    remove "endpoints.managedblockchain" "endpoints.marketplacecatalog" { when = true }
    remove "endpoints.marketplacecommerceanalytics" "endpoints.marketplaceentitlement" { when = true }
    remove "endpoints.marketplaceentitlementservice" "endpoints.marketplacemetering" { when = true }
    remove "endpoints.mediastoredata" "endpoints.mediatailor" "endpoints.meteringmarketplace" { when = true }
    remove "endpoints.mgh" "endpoints.migrationhub" "endpoints.migrationhubconfig" { when = true }
    remove "endpoints.migrationhubrefactorspaces" "endpoints.migrationhubstrategy" { when = true }
    remove "endpoints.migrationhubstrategyrecommendations" "endpoints.mobile" "endpoints.mturk" { when = true }
    remove "endpoints.nimble" "endpoints.nimblestudio" "endpoints.opsworkscm" "endpoints.panorama" { when = true }
    remove "endpoints.personalize" "endpoints.personalizeevents" "endpoints.personalizeruntime" { when = true }
    remove "endpoints.pi" "endpoints.pinpointemail" "endpoints.pinpointsmsvoice" "endpoints.proton" { when = true }
    remove "endpoints.qldbsession" "endpoints.rdsdata" "endpoints.rdsdataservice" "endpoints.robomaker" { when = true }
    remove "endpoints.route53recoverycluster" "endpoints.sagemakera2iruntime" "endpoints.sagemakeredge" { when = true }
    remove "endpoints.sagemakeredgemanager" "endpoints.sagemakerfeaturestoreruntime" { when = true }
    remove "endpoints.sagemakerruntime" "endpoints.savingsplans" "endpoints.sms" "endpoints.snowball" { when = true }
    remove "endpoints.snowdevicemanagement" "endpoints.ssooidc" "endpoints.support" "endpoints.textract" { when = true }
    remove "endpoints.transcribestreaming" "endpoints.transcribestreamingservice" "endpoints.translate" { when = true }
    remove "endpoints.voiceid" "endpoints.wisdom" "endpoints.workdocs" "endpoints.workmail" { when = true }
    remove "endpoints.workmailmessageflow" { when = true }
  }

  resource "aws_alb_listener" "aws_lb_listener" {
    remove "timeouts.read" { when = true }
  }

  resource "aws_api_gateway_deployment" {
    report "stage_name" "stage_description" "invoke_url" "execution_arn" { message = "It belongs to an aws_api_gateway_stage. Leave it until version 6: before that, the change can replace the deployment." }
  }

  resource "aws_api_gateway_rest_api" {
    report "minimum_compression_size" {
      when           = nullable(self.minimum_compression_size)
      only           = "read"
      before_upgrade = true
      message        = "Where it is not set, this gave the number -1 and now gives \"\". Make the code take both, and write `# tfmod:ignore aws-5` above it."
    }
  }

  resource "aws_autoscaling_attachment" {
    # Version 5 finds no attachment for a state that has only the old name, and the type has no import.
    rename "alb_target_group_arn" {
      to        = "lb_target_group_arn"
      exclusive = true
      unsafe    = "Plans a create, which attaches what is attached already. Plan with a refresh: without one, it is a replacement."
    }
  }

  resource "aws_autoscaling_group" {
    rename "tags" {
      to       = "tag"
      for_each = old
      content {
        key                 = each.value.key
        value               = each.value.value
        propagate_at_launch = each.value.propagate_at_launch
      }
    }
  }

  resource "aws_batch_job_queue" {
    rename "compute_environments" {
      to       = "compute_environment_order"
      for_each = old
      unsafe   = "May plan one in-place update of the queue."
      content {
        compute_environment = each.value
        order               = each.key
      }
    }
  }

  resource "aws_budgets_budget" {
    rename "cost_filters" {
      to       = "cost_filter"
      for_each = old
      content {
        name   = each.key
        values = [each.value]
      }
    }
  }

  resource "aws_ce_anomaly_subscription" {
    rename "threshold" {
      to     = "threshold_expression.dimension"
      unsafe = "May plan an in-place update if AWS spells the number differently."
      content {
        key           = "ANOMALY_TOTAL_IMPACT_ABSOLUTE"
        match_options = ["GREATER_THAN_OR_EQUAL"]
        values        = [tostring(old)]
      }
    }
  }

  resource "aws_cloud9_environment_ec2" {
    report {
      when    = !has(self.image_id)
      message = "image_id is now required, and setting it replaces the environment. Add it together with an ignore_changes entry."
    }
  }

  resource "aws_cloudwatch_event_target" {
    # The old default. Without it, tasks stop inheriting their definition's tags.
    set "ecs_target.propagate_tags" {
      value          = "TASK_DEFINITION"
      fallback       = true
      before_upgrade = true
    }
  }

  resource "aws_codebuild_project" {
    remove "source.auth" "secondary_sources.auth" {
      when   = old.type == "OAUTH"
      unsafe = "The project will use the account's aws_codebuild_source_credential."
    }
  }

  resource "aws_connect_hours_of_operation" {
    # source: internal/service/connect/hours_of_operation.go sets `arn` from the API's HoursOfOperationArn.
    redirect "hours_of_operation_arn" { to = "arn" }
  }

  resource "aws_connect_queue" {
    # source: internal/service/connect/queue.go set both from one field.
    redirect "quick_connect_ids_associated" { to = "quick_connect_ids" }
  }

  resource "aws_connect_routing_profile" {
    # source: internal/service/connect/routing_profile.go set both from one field.
    redirect "queue_configs_associated" { to = "queue_configs" }
  }

  resource "aws_db_instance" {
    rename "name" {
      to        = "db_name"
      exclusive = true
    }
    # `id` held the identifier and now holds the resource ID.
    redirect "id" {
      to             = "identifier"
      before_upgrade = true
    }
    remove "security_group_names" { unsafe = "Drops EC2-Classic groups. Use vpc_security_group_ids." }
  }

  resource "aws_dms_endpoint" {
    # Had no effect, unlike ignore_header_rows.
    remove "s3_settings.ignore_headers_row" { when = true }
  }

  resource "aws_dms_event_subscription" {
    report {
      when    = !has(self.source_type)
      message = "source_type is now required. Check the plan: changing it replaces the subscription."
    }
  }

  resource "aws_dms_replication_subnet_group" "aws_sesv2_dedicated_ip_pool" {
    remove "timeouts" { when = true }
  }

  resource "aws_docdb_cluster" "aws_neptune_cluster" "aws_rds_cluster" {
    ignore "snapshot_identifier" {
      when           = has(self.snapshot_identifier)
      before_upgrade = true
      unsafe         = "Another snapshot goes on having no effect. Without the entry, it now replaces the cluster and its data."
    }
  }

  resource "aws_dx_gateway_association" {
    report "vpn_gateway_id" { message = "It becomes associated_gateway_id. Leave it until version 6: before that, the change can replace the association." }
  }

  resource "aws_ec2_client_vpn_network_association" {
    report "security_groups" { message = "Set security_group_ids and vpc_id on the aws_ec2_client_vpn_endpoint instead." }
  }

  resource "aws_ecs_cluster" {
    extract "capacity_providers" "default_capacity_provider_strategy" {
      to     = "aws_ecs_cluster_capacity_providers"
      link   = { cluster_name = source.name }
      import = source.name
      upsert = true
    }
  }

  resource "aws_ecs_cluster" {
    report "configuration.execute_command_configuration" {
      when           = nullable(old.logging)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "logging now defaults to \"DEFAULT\", which is what AWS does without it. The plan may show an update that changes nothing."
    }
  }

  resource "aws_elasticache_cluster" {
    remove "security_group_names" { unsafe = "Drops EC2-Classic groups. Use security_group_ids." }
  }

  resource "aws_elasticache_replication_group" {
    rename "replication_group_description" {
      to        = "description"
      exclusive = true
    }
    rename "number_cache_clusters" {
      to        = "num_cache_clusters"
      exclusive = true
    }
    rename "cluster_mode.num_node_groups" { to = "num_node_groups" }
    rename "cluster_mode.replicas_per_node_group" { to = "replicas_per_node_group" }
    rename "availability_zones" {
      to     = "preferred_cache_cluster_azs"
      unsafe = "Plans one in-place update. Order now matters: a new group puts its primary in the first zone."
    }
  }

  resource "aws_flow_log" {
    report "log_group_name" { message = "The group's ARN goes in log_destination. Leave it until version 6: before that, the change can replace the flow log." }
  }

  resource "aws_fsx_ontap_file_system" {
    report {
      when    = !has(self.storage_capacity)
      message = "storage_capacity is now required. Copy it from state."
    }
  }

  resource "aws_instance" "aws_spot_instance_request" {
    report "metadata_options" {
      when           = nullable(old.http_endpoint) && !ignored(self.metadata_options[0].http_endpoint)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "http_endpoint now defaults to \"enabled\". If a launch template or someone else turned it off, write \"disabled\", or the plan turns it on."
    }
  }

  resource "aws_kinesis_firehose_delivery_stream" {
    atomic = true

    rename "s3_configuration.buffer_size" { to = "s3_configuration.buffering_size" }
    rename "s3_configuration.buffer_interval" { to = "s3_configuration.buffering_interval" }
    rename "extended_s3_configuration.buffer_size" { to = "extended_s3_configuration.buffering_size" }
    rename "extended_s3_configuration.buffer_interval" { to = "extended_s3_configuration.buffering_interval" }
    rename "extended_s3_configuration.s3_backup_configuration.buffer_size" {
      to = "extended_s3_configuration.s3_backup_configuration.buffering_size"
    }
    rename "extended_s3_configuration.s3_backup_configuration.buffer_interval" {
      to = "extended_s3_configuration.s3_backup_configuration.buffering_interval"
    }
    rename "redshift_configuration.s3_backup_configuration.buffer_size" {
      to = "redshift_configuration.s3_backup_configuration.buffering_size"
    }
    rename "redshift_configuration.s3_backup_configuration.buffer_interval" {
      to = "redshift_configuration.s3_backup_configuration.buffering_interval"
    }
    rename "s3_configuration" {
      when = self.destination == "elasticsearch"
      to   = "elasticsearch_configuration.s3_configuration"
    }
    rename "s3_configuration" {
      when = self.destination == "http_endpoint"
      to   = "http_endpoint_configuration.s3_configuration"
    }
    rename "s3_configuration" {
      when = self.destination == "opensearch"
      to   = "opensearch_configuration.s3_configuration"
    }
    rename "s3_configuration" {
      when = self.destination == "redshift"
      to   = "redshift_configuration.s3_configuration"
    }
    rename "s3_configuration" {
      when = self.destination == "splunk"
      to   = "splunk_configuration.s3_configuration"
    }
    rename "s3_configuration" {
      when   = self.destination == "s3"
      to     = "extended_s3_configuration"
      unsafe = "May plan an in-place update of the stream."
    }
    set "destination" {
      when      = has(self.extended_s3_configuration) && literal(old) && old == "s3"
      value     = "extended_s3"
      overwrite = true
      unsafe    = "May plan an in-place update of the stream."
    }
  }

  resource "aws_launch_configuration" {
    # ClassicLink is retired.
    remove "vpc_classic_link_id" "vpc_classic_link_security_groups" { when = true }
  }

  resource "aws_lightsail_instance" {
    # source: internal/service/lightsail/instance.go gave the first address, or "".
    redirect "ipv6_address" {
      to    = "ipv6_addresses"
      value = try(old[0], "")
    }
  }

  resource "aws_medialive_channel" {
    rename "input_attachments.input_settings.audio_selector.selector_settings.audio_track_selection.track" {
      to     = "input_attachments.input_settings.audio_selector.selector_settings.audio_track_selection.tracks"
      unsafe = "May plan an in-place update of the channel."
    }
    rename "input_attachments.input_settings.caption_selector.selector_settings.dvb_tdt_settings" {
      to     = "input_attachments.input_settings.caption_selector.selector_settings.dvb_sub_source_settings"
      unsafe = "May plan an in-place update of the channel."
    }
  }

  resource "aws_medialive_multiplex_program" {
    rename "multiplex_program_settings.video_settings.statemux_settings" {
      to     = "multiplex_program_settings.video_settings.statmux_settings"
      unsafe = "May plan an in-place update of the program."
    }
  }

  resource "aws_msk_cluster" {
    rename "broker_node_group_info.ebs_volume_size" { to = "broker_node_group_info.storage_info.ebs_storage_info.volume_size" }
  }

  resource "aws_networkmanager_core_network" {
    extract "policy_document" {
      to     = "aws_networkmanager_core_network_policy_attachment"
      link   = { core_network_id = source.id }
      import = source.id
      upsert = true
    }
  }

  resource "aws_opensearch_domain" {
    report {
      when           = !has(self.engine_version)
      before_upgrade = true
      impact         = "info"
      message        = "Without engine_version, a new domain now gets the latest OpenSearch. Pin the version that you run."
    }
    report "auto_tune_options" {
      when           = !has(old.maintenance_schedule) && !ignored(self.auto_tune_options[0].maintenance_schedule)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "Leaving out maintenance_schedule now clears it. If it was set outside Terraform, write it or add it to ignore_changes."
    }
  }

  resource "aws_rds_cluster" "aws_rds_cluster_instance" {
    report {
      when    = !has(self.engine)
      message = "engine is now required. Copy it from state, not from the old default \"aurora\": a wrong value replaces the database."
    }
  }

  resource "aws_redshift_cluster" {
    remove "cluster_security_groups" { unsafe = "Drops EC2-Classic groups. Use vpc_security_group_ids." }
  }

  resource "aws_route" {
    rename "instance_id" {
      when       = owner(old, "aws_instance.id") != null
      to         = "network_interface_id"
      value      = owner(old, "aws_instance.id").primary_network_interface_id
      references = "keep"
    }
    report "instance_id" {
      only    = "written"
      message = "instance_id is now read-only. Set network_interface_id to the instance's interface."
    }
  }

  resource "aws_route_table" {
    rename "route.instance_id" {
      when  = owner(old, "aws_instance.id") != null
      to    = "route.network_interface_id"
      value = owner(old, "aws_instance.id").primary_network_interface_id
    }
    report "route.instance_id" { message = "Set network_interface_id to the instance's interface." }
  }

  # AWS changed its own default in September 2024, so a configuration that was written since then has the new one.
  resource "aws_s3_bucket_lifecycle_configuration" {
    set "transition_default_minimum_object_size" {
      when           = has(self.rule.transition) || has(self.rule.noncurrent_version_transition)
      value          = "varies_by_storage_class"
      before_upgrade = true
      unsafe         = "Pins the old default; without it, objects under 128 KB stop moving to Glacier. Plans an update if the rules were last written after September 2024."
    }
  }

  resource "aws_secretsmanager_secret" {
    extract "rotation_lambda_arn" "rotation_rules" {
      when   = has(self.rotation_lambda_arn) && has(self.rotation_rules)
      to     = "aws_secretsmanager_secret_rotation"
      link   = { secret_id = source.id }
      import = source.id
      carry  = ["rotation_enabled"]
      unsafe = "The new resource rotates the secret at once when it is created or updated, unless rotate_immediately is false."
    }
  }

  resource "aws_servicecatalog_product" {
    report {
      when           = !ignored(self.provisioning_artifact_parameters)
      before_upgrade = true
      message        = "A change in provisioning_artifact_parameters now replaces the product. Check the plan, or add it to ignore_changes."
    }
  }

  resource "aws_ssm_association" {
    report "instance_id" { message = "It becomes a targets block. Leave it until version 6: before that, the change can replace the association." }
  }

  # ClassicLink is retired.
  resource "aws_vpc" "aws_default_vpc" {
    remove "enable_classiclink" "enable_classiclink_dns_support" { when = true }
  }

  resource "aws_vpc_peering_connection" "aws_vpc_peering_connection_accepter" "aws_vpc_peering_connection_options" {
    remove "*.allow_classic_link_to_remote_vpc" "*.allow_vpc_to_remote_classic_link" { when = true }
  }

  # An excluded rule was still evaluated, with its action changed to count.
  resource "aws_wafv2_web_acl" {
    rename "rule.statement.managed_rule_group_statement.excluded_rule" {
      to     = "rule.statement.managed_rule_group_statement.rule_action_override"
      unsafe = "Plans an in-place update; the rule is still only counted."
      content {
        name = old.name
        action_to_use {
          count {}
        }
      }
    }
    rename "rule.statement.rule_group_reference_statement.excluded_rule" {
      to     = "rule.statement.rule_group_reference_statement.rule_action_override"
      unsafe = "Plans an in-place update; the rule is still only counted."
      content {
        name = old.name
        action_to_use {
          count {}
        }
      }
    }
  }

  resource "aws_wafv2_web_acl_logging_configuration" {
    # WAF never redacted these.
    remove "redacted_fields.all_query_arguments" "redacted_fields.body" "redacted_fields.single_query_argument" {
      unsafe = "Check that no redacted_fields block is left empty."
    }
  }

  data "aws_connect_hours_of_operation" {
    # source: internal/service/connect/hours_of_operation_data_source.go set both from one field.
    redirect "hours_of_operation_arn" { to = "arn" }
  }

  data "aws_elasticache_replication_group" {
    redirect "number_cache_clusters" { to = "num_cache_clusters" }
    redirect "replication_group_description" { to = "description" }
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

  data "aws_secretsmanager_secret" {
    report "rotation_enabled" "rotation_lambda_arn" "rotation_rules" { message = "Read it from the aws_secretsmanager_secret_rotation data source." }
  }

  data "aws_subnet_ids" {
    atomic = true

    report "id" { message = "aws_subnets does not return the VPC's ID here. Refer to the VPC itself." }
    rename "vpc_id" {
      to = "filter"
      content {
        name   = "vpc-id"
        values = [old]
      }
    }
    # `ids` was a set, and for_each rejects a list.
    redirect "ids" { value = toset(old) }
    retype { to = "aws_subnets" }
  }
}
