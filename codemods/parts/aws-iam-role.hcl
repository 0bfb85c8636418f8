# A role's own arguments were exclusive: an apply removed every policy that they did not list. The `_exclusive`
# resources keep that.
codemod "aws-iam-role" {
  requires = { aws = ">= 5.72" }

  resource "aws_iam_role" {
    extract "inline_policy" {
      to     = "aws_iam_role_policy"
      each   = old.name
      link   = { role = source.name }
      import = "${source.name}:${self.name}"
      upsert = true

      rename "inline_policy.name" { to = "name" }
      rename "inline_policy.policy" { to = "policy" }

      exclusive {
        to     = "aws_iam_role_policies_exclusive"
        link   = { role_name = source.name }
        import = source.name
        list   = "policy_names"
        of     = "name"
      }
    }

    extract "managed_policy_arns" {
      to     = "aws_iam_role_policy_attachment"
      each   = old
      link   = { role = source.name }
      import = "${source.name}/${self.policy_arn}"
      upsert = true

      rename "managed_policy_arns" { to = "policy_arn" }

      exclusive {
        to       = "aws_iam_role_policy_attachments_exclusive"
        link     = { role_name = source.name }
        import   = source.name
        list     = "policy_arns"
        of       = "policy_arn"
        suffices = true
      }
    }
  }
}
