resource "aws_eip" "nat" {
  vpc = true
}

resource "aws_guardduty_organization_configuration" "all" {
  detector_id = "d"
  auto_enable = true
}

resource "aws_instance" "cores" {
  ami                  = "ami-1"
  instance_type        = "c5.large"
  cpu_core_count       = 1
  cpu_threads_per_core = 2
}

variable "cores" {
  default = null
}

variable "threads" {
  default = 1
}

variable "cpu" {
  default = {}
}

resource "aws_instance" "either" {
  ami                  = "ami-1"
  instance_type        = "c5.large"
  cpu_core_count       = var.cores
  cpu_threads_per_core = var.threads

  dynamic "cpu_options" {
    for_each = length(var.cpu) > 0 ? [var.cpu] : []

    content {
      core_count       = try(cpu_options.value.core_count, null)
      threads_per_core = try(cpu_options.value.threads_per_core, null)
    }
  }
}

resource "aws_spot_instance_request" "cores" {
  ami                  = "ami-1"
  instance_type        = "c5.large"
  cpu_core_count       = 1
  cpu_threads_per_core = 2
}

resource "aws_redshift_cluster" "quiet" {
  cluster_identifier        = "quiet"
  node_type                 = "dc2.large"
  encrypted                 = true
  publicly_accessible       = false
  aqua_configuration_status = "auto"

  logging {
    enable = false
  }
}

resource "aws_redshift_cluster" "copied" {
  cluster_identifier  = "copied"
  node_type           = "dc2.large"
  encrypted           = true
  publicly_accessible = false

  snapshot_copy {
    destination_region = "us-west-2"
    grant_name         = "copies"
    retention_period   = 3
  }
}

data "aws_identitystore_group" "admins" {
  identity_store_id = "d-1234567890"

  filter {
    attribute_path  = "DisplayName"
    attribute_value = "admins"
  }
}

data "aws_identitystore_user" "ann" {
  identity_store_id = "d-1234567890"

  filter {
    attribute_path  = "UserName"
    attribute_value = "ann"
  }
}

data "aws_lambda_function" "hook" {
  function_name = "hook"
  qualifier     = "1"
}

data "aws_lambda_layer_version" "tools" {
  layer_name = "tools"
  version    = 1
}

output "shared" {
  value = [data.aws_identitystore_group.admins.group_id, data.aws_identitystore_user.ann.user_id, data.aws_lambda_function.hook.source_code_hash, data.aws_lambda_layer_version.tools.source_code_hash]
}
