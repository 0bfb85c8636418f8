codemod "terraform-data" {
  description = "Replace null_resource with terraform_data, with no replacement"
  requires    = { terraform = ">= 1.9" }

  resource "null_resource" {
    atomic = true

    report "provider" { message = "terraform_data is built in and takes no provider. Remove the argument and run again." }
    report "triggers" {
      when    = is_block(old)
      only    = "written"
      message = "A `triggers` block is Terraform 0.11 syntax. Add `-c legacy-syntax`, which writes it with `=`."
    }

    # The move carries no sensitive marks, so the plan adds them with an update.
    report "triggers" {
      when    = sensitivity(old) == "sensitive" && triggers_replacement()
      only    = "written"
      message = "A trigger is sensitive, so the move plans an update, which replaces whatever names this resource in `replace_triggered_by`. Take it out of there, run again and apply, then put it back."
    }
    retype {
      when   = sensitivity(self.triggers) == "sensitive"
      to     = "terraform_data"
      unsafe = "a trigger is sensitive, so the plan updates the resource in place to mark it"
    }
    retype {
      when   = sensitivity(self.triggers) == "unknown" && triggers_replacement()
      to     = "terraform_data"
      unsafe = "if a trigger is sensitive, the plan replaces whatever names this resource in `replace_triggered_by`"
    }
    retype { to = "terraform_data" }

    # State holds the triggers as an object of strings. A number, or a map, would differ from it and plan a replacement.
    rename "triggers" {
      to         = "triggers_replace"
      value      = strings(old)
      references = "follow"
    }
  }
}
