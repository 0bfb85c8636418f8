# What version 5 of the AWS provider deprecates, and has a successor for. Both aws-5 and aws-6 change it.
codemod "aws-deprecated-in-5" {
  resource "aws_cloudwatch_event_rule" {
    rename "is_enabled" {
      when  = !has(self.state)
      to    = "state"
      value = old ? "ENABLED" : "DISABLED"
    }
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

  resource "aws_guardduty_organization_configuration" {
    rename "auto_enable" {
      to    = "auto_enable_organization_members"
      value = old ? "NEW" : "NONE"
    }
  }

  resource "aws_instance" "aws_spot_instance_request" {
    rename "cpu_core_count" {
      to        = "cpu_options.core_count"
      exclusive = true
    }
    rename "cpu_threads_per_core" {
      to        = "cpu_options.threads_per_core"
      exclusive = true
    }
  }

  resource "aws_kendra_data_source" {
    report "configuration.s3_configuration" "configuration.web_crawler_configuration" { message = "Describe the source in template_configuration." }
  }

  resource "aws_launch_template" {
    remove "elastic_gpu_specifications" "elastic_inference_accelerator" { unsafe = "AWS has retired these accelerators. May create a new template version." }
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

  resource "aws_redshift_cluster" {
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

  resource "aws_s3_bucket" {
    report "acceleration_status" "acl" "cors_rule" "grant" "lifecycle_rule" "logging" "object_lock_configuration" "policy" "replication_configuration" "request_payer" "server_side_encryption_configuration" "versioning" "website" {
      only    = "written"
      message = "It is deprecated in favour of a resource of its own, which `-c aws-s3-split` writes."
    }
    report "website_domain" "website_endpoint" { message = "Read it from this bucket's aws_s3_bucket_website_configuration." }
  }

  resource "aws_s3_bucket_lifecycle_configuration" {
    rename "rule.prefix" {
      when   = !has(item.filter)
      to     = "rule.filter.prefix"
      unsafe = "Plans an in-place update; the rule matches the same objects."
    }
  }

  resource "aws_s3_bucket_replication_configuration" {
    report "rule.prefix" { message = "Use filter in every rule at once. Each then needs a priority and delete_marker_replication, which prefix rules had enabled." }
  }

  resource "aws_sagemaker_notebook_instance" {
    remove "accelerator_types" { unsafe = "AWS has retired Elastic Inference. Pick an instance_type with its own accelerator if you need one." }
  }

  data "aws_ecs_task_execution" {
    remove "overrides.inference_accelerator_overrides" { unsafe = "Drops a setting for Elastic Inference, which AWS has retired." }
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

  data "aws_lambda_function" "aws_lambda_layer_version" {
    redirect "source_code_hash" { to = "code_sha256" }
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

  data "aws_s3_bucket_object" {
    retype { to = "aws_s3_object" }
  }

  data "aws_s3_bucket_objects" {
    retype { to = "aws_s3_objects" }
  }
}
