# Follows the 8.0 upgrade guide, and a comparison of the provider's source at 7.33.0 with its release branch for 8.0.0.
# There is no schema of version 8, so each removal has a step.
codemod "google-8" {
  description = "Upgrade to version 8 of the Google provider"
  requires    = { google = ">= 8.0" }

  upgrade "google" {
    from = 7
    to   = 8
  }

  # Changed defaults and meanings

  # source: google/services/compute/resource_compute_backend_service.go and resource_compute_global_forwarding_rule.go
  resource "google_compute_backend_service" "google_compute_global_forwarding_rule" {
    set "load_balancing_scheme" {
      before_upgrade = true
      value          = "EXTERNAL"
      fallback       = true
    }
  }

  resource "google_compute_backend_service" {
    # Not in the guide: the block is no longer computed.
    report {
      when           = !has(self.iap)
      before_upgrade = true
      impact         = "info"
      message        = "With no iap block, the plan now removes IAP settings that were made elsewhere. If it has any, write them here."
    }
  }

  resource "google_bigquery_dataset" {
    report {
      when           = !has(self.default_collation)
      before_upgrade = true
      impact         = "info"
      message        = "With no default_collation, the plan now clears one that was set elsewhere. If it has one, write it here."
    }
  }

  resource "google_compute_instance" {
    report "guest_accelerator" {
      when           = literal(old.count) && tonumber(old.count) == 0
      only           = "written"
      before_upgrade = true
      message        = "count = 0 now replaces an instance that has accelerators. Delete the block to keep the instance as it is."
    }
    report "guest_accelerator" {
      when           = has(old.count) && !literal(old.count)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "A count of 0 now replaces an instance that has accelerators; 7.x ignored it."
    }
  }

  # Write-only arguments

  resource "google_secret_manager_secret_version" {
    # source: google/services/secretmanager/resource_secret_manager_secret_version.go upgrades a 0 in state to unset.
    remove "secret_data_wo_version" {
      when       = tonumber(old) == 0 && !has(self.secret_data_wo)
      unknown    = "skip"
      references = "keep"
    }
    report "secret_data_wo_version" {
      when    = !has(self.secret_data_wo) && !nullable(old)
      only    = "written"
      message = "This now needs secret_data_wo. Deleting it replaces the secret version, unless you also add it to ignore_changes."
    }
    report "secret_data_wo" {
      when    = !has(self.secret_data_wo_version)
      only    = "written"
      message = "secret_data_wo_version is now required with this. Setting it replaces the secret version, unless you also add it to ignore_changes."
    }
    report "secret_data_wo_version" {
      when           = tonumber(old) == 0 && has(self.secret_data_wo) && !ignored(self.secret_data_wo_version)
      unknown        = "skip"
      only           = "written"
      before_upgrade = true
      message        = "A 0 now replaces the secret version. Add this to ignore_changes, or raise it and apply that on 7.x first."
    }
    report "secret_data_wo_version" {
      when           = !literal(old) && has(self.secret_data_wo) && !ignored(self.secret_data_wo_version)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "Where this is 0, the upgrade replaces the secret version."
    }
  }

  resource "google_bigquery_data_transfer_config" {
    report "sensitive_params.secret_access_key_wo" {
      when    = !nullable(old) && !nullable(item.secret_access_key)
      only    = "written"
      message = "Only one of this and secret_access_key may now be set."
    }
    report "sensitive_params.secret_access_key_wo" {
      when    = !has(item.secret_access_key_wo_version)
      only    = "written"
      message = "secret_access_key_wo_version is now required with this."
    }
  }

  resource "google_monitoring_uptime_check_config" {
    report "http_check.auth_info.password_wo" {
      when    = !nullable(old) && !nullable(item.password)
      only    = "written"
      message = "Only one of this and password may now be set."
    }
  }

  # Now required

  resource "google_hypercomputecluster_cluster" {
    report {
      when    = !has(self.network_resources)
      message = "network_resources is now required. Set what it has now."
    }
  }

  resource "google_iam_workforce_pool_provider_scim_tenant" {
    report {
      when    = !has(self.claim_mapping)
      message = "claim_mapping is now required. Set what it has now."
    }
  }

  resource "google_workflows_workflow" {
    report {
      when    = !has(self.source_contents)
      message = "source_contents is now required. Set what it has now."
    }
  }

  # Lists that are now sets

  resource "google_cloud_security_compliance_framework" {
    report "cloud_control_details" "supported_enforcement_modes" {
      only    = "indexed"
      message = "This is now a set, which has no order. Choose the element with `for` or `one()`."
    }
  }

  resource "google_compute_service_attachment" {
    report "consumer_reject_lists" "nat_subnets" {
      only    = "indexed"
      message = "This is now a set, which has no order. Choose the element with `for` or `one()`."
    }
  }

  resource "google_container_cluster" {
    report "logging_config.enable_components" "monitoring_config.enable_components" {
      only    = "indexed"
      message = "This is now a set, which has no order. Choose the element with `for` or `one()`."
    }
  }

  data "google_container_cluster" {
    report "logging_config.enable_components" "monitoring_config.enable_components" {
      only    = "indexed"
      message = "This is now a set, which has no order. Choose the element with `for` or `one()`."
    }
  }

  # Arguments and attributes that are gone

  data "google_backup_dr_backup_plan_associations" "google_backup_dr_data_source_references" {
    remove "resource_type" { unsafe = "The list now has every type of resource in the location." }
  }

  resource "google_cloud_run_v2_worker_pool" {
    remove "custom_audiences" { unsafe = "Drops a setting that does not apply to worker pools." }
    report "template.containers.*.http_get.http_headers" {
      when    = has(old.port) || !has(old.name)
      only    = "written"
      message = "A header now has a name, and no port."
    }
  }

  resource "google_compute_interconnect_attachment_group" {
    report "logical_structure.regions.metros.facilities.zones.attachment" { message = "Read attachments." }
  }

  resource "google_compute_reservation" {
    report "reservation_block_count" { message = "Read resource_status[0].reservation_block_count." }
  }

  data "google_compute_reservation" {
    report "reservation_block_count" { message = "Read resource_status[0].reservation_block_count." }
  }

  resource "google_data_loss_prevention_job_trigger" {
    report "inspect_job.actions.publish_findings_to_cloud_data_catalog" {
      message = "This is gone. Publish to Dataplex with publish_findings_to_dataplex_catalog."
    }
  }

  resource "google_integrations_client" {
    remove "run_as_service_account" { unsafe = "A client that is made anew runs as a default service account." }
  }

  resource "google_netapp_storage_pool" {
    report "scale_tier" { message = "This is gone. Choose a scale_type, and check that the plan replaces nothing." }
  }

  # Types that are gone

  resource "google_beyondcorp_app_connection" "google_beyondcorp_app_connector" "google_beyondcorp_app_gateway" {
    report {
      message = "This type is gone. Use google_beyondcorp_security_gateway and its applications. Take it out of state before upgrading."
    }
  }

  data "google_beyondcorp_app_connection" "google_beyondcorp_app_connector" "google_beyondcorp_app_gateway" {
    report {
      message = "This type is gone. Use the google_beyondcorp_security_gateway data source."
    }
  }

  resource "google_iap_brand" "google_iap_client" {
    report {
      message = "This type is gone. Manage it in the Cloud console. Take it out of state before upgrading."
    }
  }

  data "google_iap_client" {
    report {
      message = "This type is gone. Take the client's ID and secret as inputs."
    }
  }

  resource "google_ml_engine_model" {
    report {
      message = "This type is gone. Move the model to Vertex AI. Take it out of state before upgrading."
    }
  }

  resource "google_notebooks_*" {
    report {
      message = "This type is gone. Use google_workbench_instance. Take it out of state before upgrading."
    }
  }

  data "google_notebooks_*" {
    report {
      message = "This type is gone. Use the google_workbench_instance_iam_policy data source."
    }
  }

  resource "google_vertex_ai_schedule" {
    report {
      message = "This type is gone. Use google_colab_schedule. Take it out of state before upgrading."
    }
  }
}
