codemod "c" {
  description = "Take out keys, elements and arguments"

  select "aws_*.*" "module.*" {
    remove "tags.Old" {
      when    = true
      parents = true
    }
  }
  select "provider.aws" {
    remove "default_tags.tags.Old" {
      when    = true
      parents = true
    }
  }
  select "aws_instance.*" {
    remove "lifecycle.prevent_destroy" "root_block_device.iops" "monitoring" "count" {
      when    = true
      parents = true
    }
    remove "vpc_security_group_ids" {
      when    = true
      element = "sg-old"
    }
  }
  select "locals" {
    remove "unread" "read" "sizes.small" "sizes.medium" "sizes.large" {
      when    = true
      parents = true
    }
  }
}
