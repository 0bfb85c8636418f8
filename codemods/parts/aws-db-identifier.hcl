# Arguments that take a database's identifier, and never the resource ID that aws_db_instance.id holds from version 5.
# Unlike other reads of that id, these are known to be wrong in a module that was raised without the pack.
codemod "aws-db-identifier" {
  resource "aws_cloudwatch_metric_alarm" {
    set "dimensions.DBInstanceIdentifier" "metric_query.metric.dimensions.DBInstanceIdentifier" {
      when      = has(owner(old, "aws_db_instance.id"))
      value     = owner(old, "aws_db_instance.id").identifier
      overwrite = true
      impact    = "changed"
      unsafe    = "Where version 5 is in use already, the value changes from the resource ID to the identifier."
    }
    report "dimensions.DBInstanceIdentifier" "metric_query.metric.dimensions.DBInstanceIdentifier" {
      when    = contains(origins(old), "aws_db_instance.id") && !has(owner(old, "aws_db_instance.id"))
      only    = "written"
      impact  = "changed"
      message = "It gets the id of an aws_db_instance, which is now the resource ID. Give it the identifier."
    }
  }

  resource "aws_db_event_subscription" {
    report "source_ids" {
      when    = contains(origins(old), "aws_db_instance.id")
      only    = "written"
      impact  = "changed"
      message = "It gets the id of an aws_db_instance, which is now the resource ID. Give it the identifier."
    }
  }

  resource "aws_db_instance" {
    set "replicate_source_db" "restore_to_point_in_time.source_db_instance_identifier" {
      when      = has(owner(old, "aws_db_instance.id"))
      value     = owner(old, "aws_db_instance.id").identifier
      overwrite = true
      impact    = "changed"
      unsafe    = "Where version 5 is in use already, the value changes from the resource ID to the identifier."
    }
    report "replicate_source_db" "restore_to_point_in_time.source_db_instance_identifier" {
      when    = contains(origins(old), "aws_db_instance.id") && !has(owner(old, "aws_db_instance.id"))
      only    = "written"
      impact  = "changed"
      message = "It gets the id of an aws_db_instance, which is now the resource ID. Give it the identifier."
    }
  }

  resource "aws_db_instance_role_association" "aws_db_proxy_target" {
    set "db_instance_identifier" {
      when      = has(owner(old, "aws_db_instance.id"))
      value     = owner(old, "aws_db_instance.id").identifier
      overwrite = true
      impact    = "changed"
      unsafe    = "Where version 5 is in use already, the value changes from the resource ID to the identifier. Replacing the database then loses this, unless its replace_triggered_by has the database's id."
    }
    report "db_instance_identifier" {
      when    = contains(origins(old), "aws_db_instance.id") && !has(owner(old, "aws_db_instance.id"))
      only    = "written"
      impact  = "changed"
      message = "It gets the id of an aws_db_instance, which is now the resource ID. Give it the identifier."
    }
  }

  resource "aws_db_snapshot" {
    set "db_instance_identifier" {
      when      = has(owner(old, "aws_db_instance.id"))
      value     = owner(old, "aws_db_instance.id").identifier
      overwrite = true
      impact    = "changed"
      unsafe    = "Where version 5 is in use already, the value changes from the resource ID to the identifier."
    }
    report "db_instance_identifier" {
      when    = contains(origins(old), "aws_db_instance.id") && !has(owner(old, "aws_db_instance.id"))
      only    = "written"
      impact  = "changed"
      message = "It gets the id of an aws_db_instance, which is now the resource ID. Give it the identifier."
    }
  }

  resource "aws_rds_instance_state" {
    set "identifier" {
      when      = has(owner(old, "aws_db_instance.id"))
      value     = owner(old, "aws_db_instance.id").identifier
      overwrite = true
      impact    = "changed"
      unsafe    = "Where version 5 is in use already, the value changes from the resource ID to the identifier."
    }
    report "identifier" {
      when    = contains(origins(old), "aws_db_instance.id") && !has(owner(old, "aws_db_instance.id"))
      only    = "written"
      impact  = "changed"
      message = "It gets the id of an aws_db_instance, which is now the resource ID. Give it the identifier."
    }
  }

  data "aws_db_instance" "aws_db_snapshot" {
    set "db_instance_identifier" {
      when      = has(owner(old, "aws_db_instance.id"))
      value     = owner(old, "aws_db_instance.id").identifier
      overwrite = true
      impact    = "changed"
      unsafe    = "Where version 5 is in use already, the value changes from the resource ID to the identifier."
    }
    report "db_instance_identifier" {
      when    = contains(origins(old), "aws_db_instance.id") && !has(owner(old, "aws_db_instance.id"))
      only    = "written"
      impact  = "changed"
      message = "It gets the id of an aws_db_instance, which is now the resource ID. Give it the identifier."
    }
  }
}
