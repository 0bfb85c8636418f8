# Version 5 kept a hash of an instance's decoded user_data, and version 6 keeps the decoded text. Plain text plans no
# change. Base64 never matches again: each plan has an update, or a replacement with user_data_replace_on_change.
# Moving it to user_data_base64, as the provider advises, restarts or replaces the instance. Decoding it does neither.
codemod "aws-user-data" {
  resource "aws_instance" {
    # What is encoded twice is only reported, since the next run would decode it again.
    set "user_data" {
      when = (
        has(argument(old, "base64encode"))
        && length(regexall("base64(encode|gzip|_text)|filebase64", join(",", text_origins(argument(old, "base64encode"))))) == 0
      )
      value     = argument(old, "base64encode")
      overwrite = true
      impact    = "changed"
    }

    set "user_data" {
      when      = join(",", text_origins(old)) == "base64_text"
      value     = base64decode(old)
      overwrite = true
      impact    = "changed"
    }

    # It is encoded elsewhere, and other callers may give plain text.
    set "user_data" {
      when = (
        !has(argument(old, "base64encode")) && !contains(origins(old), "base64decode")
        && (contains(text_origins(old), "base64encode") || contains(text_origins(old), "base64_text") && length(text_origins(old)) > 1)
      )
      value     = try(base64decode(old), old)
      overwrite = true
      impact    = "changed"
    }

    # Only cloud-init's configurations have these arguments. Both default to true.
    # source: internal/provider/cloudinit_config.go, of the cloudinit provider, then only encodes the text.
    set "user_data" {
      when      = tobool(definition(old).gzip) == false && tobool(definition(old).base64_encode) != false
      unknown   = "skip"
      value     = base64decode(old)
      overwrite = true
      impact    = "changed"
    }

    set "user_data" {
      when      = has(argument(old, "filebase64")) && !ignored(self.user_data)
      value     = file(argument(old, "filebase64"))
      overwrite = true
      impact    = "changed"
      unsafe    = "The plan fails unless the file is UTF-8 text. Any other belongs in user_data_base64, which restarts the instance once."
    }

    # What is compressed cannot be decoded.
    rename "user_data" {
      when = (
        (join(",", origins(old)) == "base64gzip" || has(definition(old).part) && tobool(definition(old).gzip) != false)
        && !ignored(self.user_data) && !has(self.user_data_base64) && tobool(self.user_data_replace_on_change) != true
      )
      unknown    = "skip"
      to         = "user_data_base64"
      references = "keep"
      impact     = "changed"
      unsafe     = "Plans one update, which stops and starts the instance. To avoid that, add user_data to ignore_changes."
    }
    report "user_data" {
      when = (
        !ignored(self.user_data) && !(literal(definition(old).base64_encode) && definition(old).base64_encode == false)
        && (has(argument(old, "base64encode")) || length([
          for origin in text_origins(old) : origin
          if can(regex("^(base64|base64gzip|filebase64)$|[.].*base64|cloudinit_config[.]rendered$|launch_template[.]user_data$", origin))
        ]) > 0)
      )
      only    = "written"
      impact  = "changed"
      message = "It may be base64, so that every plan updates the instance, or with user_data_replace_on_change replaces it. Put base64decode() around it if it encodes text. Otherwise add it to ignore_changes, or move it to user_data_base64, which does that once."
    }

    report "user_data" {
      when = (
        contains(text_origins(old), "unknown") && !contains(origins(old), "base64decode") && !ignored(self.user_data)
        && has(self.user_data_replace_on_change)
        && !(literal(self.user_data_replace_on_change) && self.user_data_replace_on_change == false)
      )
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "Its value is out of sight. If that is base64, every plan with user_data_replace_on_change replaces the instance; give plain text."
    }
    ignore "user_data" {
      when = (
        has(self.launch_template) && !has(self.user_data) && nullable(self.user_data_base64)
        && (has(definition(self.launch_template.id).user_data) || !has(definition(self.launch_template.id)))
      )
      before_upgrade = true
      unsafe         = "Hides later changes to it. Without the entry, the plan wipes the launch template's user data and restarts the instance."
    }
    report "user_data" {
      when           = has(self.launch_template) && nullable(old) && nullable(self.user_data_base64) && !ignored(self.user_data)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "Where it is null and the launch template has user data, the plan wipes that and restarts the instance. Give it the template's text there."
    }

    report "user_data" {
      when           = sensitivity(old) == "sensitive"
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "It holds a secret, which state now keeps in clear text and not as a hash."
    }
    report "user_data" {
      only           = "read"
      before_upgrade = true
      message        = "This gave a SHA-1 hash, and now gives the text. Put sha1() around the value that the instance is given."
    }
  }

  # A request never reads its user data back, so the hash stays in state and still matches. One that version 6 made
  # holds the base64 itself, and decoding that would replace it.
  resource "aws_spot_instance_request" {
    report "user_data" {
      when = length([
        for origin in text_origins(old) : origin
        if can(regex("^(base64(_text|encode|gzip)?|filebase64)$|[.].*base64|cloudinit_config[.]rendered$|launch_template[.]user_data$", origin))
      ]) > 0 && !(literal(definition(old).base64_encode) && definition(old).base64_encode == false)
      only           = "written"
      before_upgrade = true
      impact         = "info"
      message        = "It may be base64, which version 6 warns about. The plan keeps the request as it is, but moving the value to user_data_base64 replaces it."
    }
  }
}
