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

    retype { to = "terraform_data" }

    # State holds the triggers as an object of strings. A number, or a map, would differ from it and plan a replacement.
    rename "triggers" {
      to         = "triggers_replace"
      value      = strings(old)
      references = "follow"
    }
  }
}
