# Follows the 3.0 upgrade guide, the changelog, and the provider's source at 2.17.0 and 3.1.2.
codemod "helm-3" {
  description = "Upgrade to version 3 of the Helm provider"
  requires    = { helm = ">= 3.1", terraform = ">= 1.0" }

  # Version 3 fills the old state with values that no configuration has, so it updates each release once.
  upgrade "helm" {
    from   = 2
    to     = 3
    unsafe = "the first apply on version 3 updates every release in place, which runs `helm upgrade` and its hooks, and leaves `metadata` unknown in that plan"
  }

  provider "helm" {
    collect "kubernetes" {
      as      = "object"
      objects = ["exec"]
    }
    collect "registry" { to = "registries" }
    collect "experiments" { as = "object" }
  }

  resource "helm_release" {
    collect "set" "set_sensitive" {
      unsafe = "the release is updated in place, and of two entries for one value the later now wins"
    }
    collect "set_list" {
      unsafe = "the release is updated in place, and an empty string in a list is no longer left out"
    }
    collect "postrender" {
      as     = "object"
      unsafe = "the release is updated in place"
    }
    # source: helm/resource_helm_release_stateupgrader.go keeps the list's one element.
    collect "metadata" { as = "object" }
    # Version 3 leaves it unknown in each update, which would replace whatever depends on it.
    # source: helm/resource_helm_release.go sets it to the name.
    redirect "id" {
      to             = "name"
      before_upgrade = true
    }
    report "id" {
      when           = triggers_replacement()
      only           = "read"
      before_upgrade = true
      message        = "In a replace_triggered_by, it now fires on each update of the release, and not only on a replacement. Name the release itself to accept that, or its name and namespace to fire only when they change."
    }
    # source: helm/resource_helm_release.go takes "" for no version, and then refuses to plan with it.
    remove "version" {
      when       = old == ""
      unknown    = "skip"
      references = "keep"
    }
    report "version" {
      only    = "written"
      when    = has(old) && old != "" && !can(regex("^v?\\d+\\.\\d+\\.\\d+([-+].*)?$", old))
      unknown = "skip"
      message = "Version 3 cannot plan with a range. Write the chart's exact version, which `helm list` shows."
    }
  }

  data "helm_template" {
    # Version 2 never read it.
    remove "set_string" { when = true }
    collect "set" "set_sensitive" {
      unsafe = "of two entries for one value, the other may now win"
    }
    collect "set_list" {
      unsafe = "an empty string in a list is no longer left out"
    }
    collect "postrender" { as = "object" }
    set "render_subchart_notes" {
      value          = true
      fallback       = true
      before_upgrade = true
    }
  }
}
