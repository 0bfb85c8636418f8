codemod "guards" {
  resource "acme_cache" {
    set "strategy" {
      when  = has(self.key)
      value = self.key == null ? null : "ROTATE"
    }
    rename "user" { to = "login.user" }
    rename "phrase" { to = "login.phrase" }
    rename "is_public" {
      to    = "access"
      value = old ? "public" : "private"
    }
    rename "zones" {
      to    = "placement"
      value = null_if(old, [])
    }
  }

  resource "aws_lambda_function" {
    rename "layers" { to = "vpc_config.subnet_ids" }
    rename "architectures" { to = "vpc_config.security_group_ids" }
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
}
