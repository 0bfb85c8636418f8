# Follows the 3.0 upgrade guide, the changelog, and the provider's source at 2.38.0 and 3.1.0.
codemod "kubernetes-3" {
  description = "Upgrade to version 3 of the Kubernetes provider"
  requires    = { kubernetes = ">= 3.1", terraform = ">= 1.0" }

  upgrade "kubernetes" {
    from = 2
    to   = 3
  }

  provider "kubernetes" {
    # Manifests need no switch any more.
    remove "experiments" { when = true }
  }

  resource "kubernetes_pod_security_policy" "kubernetes_pod_security_policy_v1beta1" {
    report {
      message = "This type is gone, as Kubernetes 1.25 dropped it. Destroy it while still on version 2, and use Pod Security Admission."
    }
  }

  resource "kubernetes_daemonset" "kubernetes_daemon_set_v1" {
    report {
      when           = self.wait_for_rollout != false
      unknown        = "skip"
      before_upgrade = true
      impact         = "info"
      message        = "An apply now waits until every pod is ready, and not only scheduled. Set wait_for_rollout = false if they may not be."
    }
  }

  resource "kubernetes_manifest" {
    report {
      before_upgrade = true
      impact         = "info"
      message        = "The provider's arguments now win over KUBE_* variables for this type too. Where both are set, check that they name one cluster."
    }
  }

  # Types with no version in their name are deprecated. These data sources are the same code under both names.

  data "kubernetes_config_map" {
    retype { to = "kubernetes_config_map_v1" }
  }

  data "kubernetes_namespace" {
    retype { to = "kubernetes_namespace_v1" }
  }

  data "kubernetes_persistent_volume_claim" {
    retype { to = "kubernetes_persistent_volume_claim_v1" }
  }

  data "kubernetes_pod" {
    retype { to = "kubernetes_pod_v1" }
  }

  data "kubernetes_secret" {
    retype { to = "kubernetes_secret_v1" }
  }

  data "kubernetes_service" {
    retype { to = "kubernetes_service_v1" }
  }

  data "kubernetes_service_account" {
    retype { to = "kubernetes_service_account_v1" }
  }

  data "kubernetes_storage_class" {
    retype { to = "kubernetes_storage_class_v1" }
  }

  data "kubernetes_ingress" {
    report { message = "This type is deprecated. Use kubernetes_ingress_v1, whose backends have another shape." }
  }

  # The provider cannot move state between types. These are the same code under both names, and an import reads all of them.

  resource "kubernetes_cluster_role" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_cluster_role_v1"
      import = self.metadata.name
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_cluster_role_binding" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_cluster_role_binding_v1"
      import = self.metadata.name
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_config_map" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_config_map_v1"
      import = "${nullable(self.metadata.namespace) ? coalesce(self.metadata.namespace, "default") : self.metadata.namespace}/${self.metadata.name}"
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_ingress_class" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_ingress_class_v1"
      import = self.metadata.name
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_limit_range" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_limit_range_v1"
      import = "${nullable(self.metadata.namespace) ? coalesce(self.metadata.namespace, "default") : self.metadata.namespace}/${self.metadata.name}"
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_namespace" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_namespace_v1"
      import = self.metadata.name
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_network_policy" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_network_policy_v1"
      import = "${nullable(self.metadata.namespace) ? coalesce(self.metadata.namespace, "default") : self.metadata.namespace}/${self.metadata.name}"
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_priority_class" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_priority_class_v1"
      import = self.metadata.name
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_role" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_role_v1"
      import = "${nullable(self.metadata.namespace) ? coalesce(self.metadata.namespace, "default") : self.metadata.namespace}/${self.metadata.name}"
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_role_binding" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_role_binding_v1"
      import = "${nullable(self.metadata.namespace) ? coalesce(self.metadata.namespace, "default") : self.metadata.namespace}/${self.metadata.name}"
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_storage_class" {
    retype {
      when   = has(self.metadata.name) && !has(self.metadata.generate_name)
      to     = "kubernetes_storage_class_v1"
      import = self.metadata.name
      unsafe = "an import skips labels and annotations under kubernetes.io, so the plan may write those again"
    }
  }

  resource "kubernetes_cluster_role" "kubernetes_cluster_role_binding" "kubernetes_config_map" "kubernetes_ingress_class" "kubernetes_limit_range" "kubernetes_namespace" "kubernetes_network_policy" "kubernetes_priority_class" "kubernetes_role" "kubernetes_role_binding" "kubernetes_storage_class" {
    report {
      when    = !has(self.metadata.name) || has(self.metadata.generate_name)
      impact  = "deprecated"
      message = "This type is deprecated, and its name may be generated. Import it under the same type with _v1 at the end, and take the old one out of state without destroying it."
    }
  }

  # An import of these can plan an update or a replacement.

  resource "kubernetes_api_service" "kubernetes_default_service_account" "kubernetes_deployment" "kubernetes_endpoints" "kubernetes_job" "kubernetes_persistent_volume" "kubernetes_persistent_volume_claim" "kubernetes_pod" "kubernetes_replication_controller" "kubernetes_resource_quota" "kubernetes_secret" "kubernetes_service" "kubernetes_service_account" "kubernetes_stateful_set" {
    report {
      message = "This type is deprecated. Import it under the same type with _v1 at the end, and take the old one out of state without destroying it."
    }
  }

  resource "kubernetes_daemonset" {
    report {
      message = "This type is deprecated. Import it as kubernetes_daemon_set_v1, and take the old one out of state without destroying it."
    }
  }

  resource "kubernetes_certificate_signing_request" "kubernetes_cron_job" "kubernetes_csi_driver" "kubernetes_ingress" "kubernetes_mutating_webhook_configuration" "kubernetes_pod_disruption_budget" "kubernetes_validating_webhook_configuration" {
    report {
      message = "This type is deprecated, and may use an older API. Adapt it to the type with _v1 at the end, import that, and take the old one out of state without destroying it."
    }
  }

  resource "kubernetes_horizontal_pod_autoscaler" {
    report {
      message = "This type is deprecated. Import it as kubernetes_horizontal_pod_autoscaler_v1, or _v2 if it has metric or behavior, and take the old one out of state without destroying it."
    }
  }
}
