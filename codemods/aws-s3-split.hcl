# A finding from an inner step holds the whole extract back: each new resource owns all of its setting, so half a move
# would delete the other half. The new resources gained arguments all through 4.x, hence its last release as the floor.
codemod "aws-s3-split" {
  description = "Move an S3 bucket's inline settings into their own resources"
  requires    = { aws = ">= 4.67" }

  resource "aws_s3_bucket" {
    extract "acceleration_status" {
      to     = "aws_s3_bucket_accelerate_configuration"
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true

      rename "acceleration_status" { to = "status" }
    }

    # Private is what a bucket has anyway, and a new bucket rejects an aws_s3_bucket_acl.
    remove "acl" { when = literal(old) && old == "private" }
    extract "acl" {
      to     = "aws_s3_bucket_acl"
      after  = ["aws_s3_bucket_ownership_controls", "aws_s3_bucket_public_access_block"]
      link   = { bucket = source.id }
      import = "${source.bucket},${self.acl}"
      upsert = true
    }
    report "grant" {
      message = "Write an aws_s3_bucket_acl with one grant per permission and the owner's canonical ID. Import it by bucket name."
    }

    extract "cors_rule" {
      to     = "aws_s3_bucket_cors_configuration"
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true
    }

    # The bucket made up an id for a rule that had none.
    set "lifecycle_rule.id" {
      when  = has(deployed_id())
      value = deployed_id()
    }
    extract "lifecycle_rule" {
      to     = "aws_s3_bucket_lifecycle_configuration"
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true

      rename "lifecycle_rule" { to = "rule" }
      report "rule" {
        when    = !has(null_if(old.id, "")) || nullable(old.id)
        message = "Each rule now needs an id. Give `--state` to keep the generated one, or write any in the lifecycle_rule, which plans an update in place, and run again."
      }
      rename "rule.enabled" {
        to    = "rule.status"
        value = old ? "Enabled" : "Disabled"
      }

      remove "rule.tags" { when = length(old) == 0 }
      remove "rule.prefix" { when = literal(old) && old == "" }
      rename "rule.tags" {
        when = length(old) > 0
        to   = "rule.filter.and.tags"
      }
      rename "rule.prefix" {
        when = has(item.filter)
        to   = "rule.filter.and.prefix"
      }
      rename "rule.prefix" {
        to    = "rule.filter.prefix"
        value = nullable(old) ? (old == null ? "" : old) : old
      }
      set "rule.filter" {
        content {}
      }

      # Zero meant never.
      rename "rule.abort_incomplete_multipart_upload_days" {
        to    = "rule.abort_incomplete_multipart_upload.days_after_initiation"
        value = null_if(old, 0)
      }
      rename "rule.noncurrent_version_expiration.days" { to = "rule.noncurrent_version_expiration.noncurrent_days" }
      rename "rule.noncurrent_version_transition.days" { to = "rule.noncurrent_version_transition.noncurrent_days" }
      set "rule.noncurrent_version_transition.noncurrent_days" {
        value    = 0
        fallback = true
      }
      set "rule.expiration.date" "rule.transition.date" {
        when      = has(old)
        value     = "${old}T00:00:00Z"
        overwrite = true
      }
      # The new resource accepts one way to expire; the bucket took the first that was set.
      remove "rule.expiration.expired_object_delete_marker" {
        when = literal(old) && old == false && (has(item.days) || has(item.date))
      }
      remove "rule.expiration.days" {
        when = literal(old) && old == 0 && (has(item.date) || has(item.expired_object_delete_marker))
      }
      report "rule.expiration" {
        when    = has(old.date) ? has(old.days) || has(old.expired_object_delete_marker) : has(old.days) && has(old.expired_object_delete_marker)
        message = "Keep only one of date, days and expired_object_delete_marker, then run again."
      }
    }

    extract "logging" {
      to     = "aws_s3_bucket_logging"
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true

      rename "logging.target_bucket" { to = "target_bucket" }
      rename "logging.target_prefix" {
        to    = "target_prefix"
        value = nullable(old) ? (old == null ? "" : old) : old
      }
      set "target_prefix" { value = "" }
    }

    extract "policy" {
      to     = "aws_s3_bucket_policy"
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true
    }

    extract "request_payer" {
      to     = "aws_s3_bucket_request_payment_configuration"
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true

      rename "request_payer" { to = "payer" }
    }

    extract "server_side_encryption_configuration" {
      to     = "aws_s3_bucket_server_side_encryption_configuration"
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true

      rename "server_side_encryption_configuration.rule" { to = "rule" }
    }

    extract "versioning" {
      when   = literal(self.versioning.enabled) && self.versioning.enabled == true
      to     = "aws_s3_bucket_versioning"
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true

      # S3 has no MFA status for a bucket that never had it on, so "Disabled" would be a change.
      remove "versioning.mfa_delete" { when = literal(old) && old == false }
      rename "versioning.enabled" {
        to    = "versioning_configuration.status"
        value = "Enabled"
      }
      rename "versioning.mfa_delete" {
        to    = "versioning_configuration.mfa_delete"
        value = old ? "Enabled" : null
      }
    }
    extract "versioning" {
      when   = !(literal(self.versioning.enabled) && self.versioning.enabled == true)
      to     = "aws_s3_bucket_versioning"
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true
      unsafe = "Where versioning was never on, the plan changes its status from Disabled to Suspended. Objects are stored as before."

      set "versioning.enabled" { value = false }
      remove "versioning.mfa_delete" { when = literal(old) && old == false }
      rename "versioning.enabled" {
        to    = "versioning_configuration.status"
        value = (nullable(old) ? coalesce(old, false) : old) ? "Enabled" : "Suspended"
      }
      rename "versioning.mfa_delete" {
        to    = "versioning_configuration.mfa_delete"
        value = old ? "Enabled" : null
      }
    }

    # The switch stays on the bucket; only the default retention moves.
    rename "object_lock_configuration.object_lock_enabled" {
      when  = old == "Enabled"
      to    = "object_lock_enabled"
      value = true
    }
    extract "object_lock_configuration" {
      when   = has(self.object_lock_configuration.rule) && !has(self.object_lock_configuration.object_lock_enabled)
      to     = "aws_s3_bucket_object_lock_configuration"
      after  = ["aws_s3_bucket_versioning"]
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true

      rename "object_lock_configuration.rule" { to = "rule" }
    }

    extract "replication_configuration" {
      to     = "aws_s3_bucket_replication_configuration"
      after  = ["aws_s3_bucket_versioning"]
      unsafe = "Rules are now ordered, so the plan may rewrite them in place."
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true

      rename "replication_configuration.role" { to = "role" }
      rename "replication_configuration.rules" { to = "rule" }

      report "rule.filter" {
        when    = !has(old.prefix) && !has(old.tags)
        message = "An empty filter hides whether delete markers replicate. Compare with `aws s3api get-bucket-replication` and move it by hand."
      }
      # The bucket ignored these, depending on whether the rule had a filter.
      remove "rule.prefix" { when = item.filter != null }
      remove "rule.priority" "rule.delete_marker_replication_status" { when = !has(item.filter) }
      rename "rule.delete_marker_replication_status" {
        to    = "rule.delete_marker_replication.status"
        value = nullable(old) ? coalesce(old, "Disabled") : old
      }
      set "rule.delete_marker_replication" {
        when = item.filter != null
        content {
          status = "Disabled"
        }
      }
      rename "rule.filter.tags" {
        when = length(old) > 0
        to   = "rule.filter.and.tags"
      }
      set "rule.filter.prefix" {
        when  = has(item.tags)
        value = ""
      }
      remove "rule.filter.tags" { when = length(old) == 0 }
      rename "rule.filter.prefix" {
        when = has(item.and)
        to   = "rule.filter.and.prefix"
      }

      rename "rule.destination.account_id" { to = "rule.destination.account" }
      rename "rule.destination.replica_kms_key_id" {
        to    = "rule.destination.encryption_configuration.replica_kms_key_id"
        value = null_if(old, "")
      }
      # The old defaults, which the new resource wants spelled out.
      set "rule.destination.metrics.status" "rule.destination.replication_time.status" {
        value    = "Enabled"
        fallback = true
      }
      set "rule.destination.metrics.minutes" "rule.destination.replication_time.minutes" {
        value    = 15
        fallback = true
      }
      rename "rule.destination.metrics.minutes" { to = "rule.destination.metrics.event_threshold.minutes" }
      rename "rule.destination.replication_time.minutes" { to = "rule.destination.replication_time.time.minutes" }
      rename "rule.source_selection_criteria.sse_kms_encrypted_objects.enabled" {
        to    = "rule.source_selection_criteria.sse_kms_encrypted_objects.status"
        value = old ? "Enabled" : "Disabled"
      }
    }

    extract "website" {
      to     = "aws_s3_bucket_website_configuration"
      carry  = ["website_domain", "website_endpoint"]
      link   = { bucket = source.id }
      import = source.bucket
      upsert = true

      rename "website.index_document" {
        to    = "index_document.suffix"
        value = null_if(old, "")
      }
      rename "website.error_document" {
        to    = "error_document.key"
        value = null_if(old, "")
      }
      rename "website.routing_rules" { to = "routing_rules" }
      remove "website.redirect_all_requests_to" { when = literal(old) && old == "" }
      rename "website.redirect_all_requests_to" { to = "redirect_all_requests_to.host_name" }
      set "redirect_all_requests_to.protocol" {
        when  = startswith(item.host_name, "https://")
        value = "https"
      }
      set "redirect_all_requests_to.protocol" {
        when  = startswith(item.host_name, "http://")
        value = "http"
      }
      set "redirect_all_requests_to.host_name" {
        when      = has(item.protocol)
        value     = trimprefix(trimprefix(old, "https://"), "http://")
        overwrite = true
      }
    }
    report "website_domain" "website_endpoint" { message = "Read it from this bucket's aws_s3_bucket_website_configuration." }
  }
}
