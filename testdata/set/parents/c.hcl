codemod "c" {
  description = "Make what is missing, where a person would"

  select "provider.aws" {
    set "default_tags.tags[\"k8s.io/role\"]" {
      code    = "${var.role}"
      parents = true
    }
  }
  select "terraform" {
    set "required_providers.aws.version" "required_version" {
      code    = ">= 1.0"
      parents = true
    }
    set "backend.use_lockfile" {
      code    = true
      parents = true
    }
  }
  select "aws_instance.*" {
    set "lifecycle.prevent_destroy" "metadata_options.http_endpoint" "ebs_block_device.encrypted" "ebs_optimized" {
      code    = true
      parents = true
    }
    set "provider" {
      code    = aws
      parents = true
    }
    set "user_data" {
      code    = <<-EOT
        echo ${var.role}
      EOT
      parents = true
    }
    set "provisioner.on_failure" {
      code    = continue
      parents = true
    }
  }
  select "var.role" {
    set "description" "validation.error_message" {
      code    = "A role."
      parents = true
    }
    set "nullable" {
      code    = false
      parents = true
    }
  }
  select "module.*" {
    set "settings.log.level" {
      code = [
        1 + 1,
      ]
      parents = true
    }
  }
  select "module.remote" {
    set "version" { code = "1.0.0" }
  }
}
