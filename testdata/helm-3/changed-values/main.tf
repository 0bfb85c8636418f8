terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = "~> 2.17" }
  }
}

data "helm_template" "twice" {
  name  = "echo"
  chart = "./chart"

  set {
    name  = "one"
    value = "a"
  }

  set {
    name  = "one"
    value = "b"
  }

  set {
    name  = "other"
    value = "b"
  }

  set {
    name  = "other"
    value = "a"
  }
}

data "helm_template" "empty" {
  name  = "echo"
  chart = "./chart"

  set_list {
    name  = "hosts"
    value = ["a", "", "b"]
  }
}

output "twice" {
  value = jsondecode(yamldecode(data.helm_template.twice.manifest).data.values)
}

output "empty" {
  value = join(",", jsondecode(yamldecode(data.helm_template.empty.manifest).data.values).hosts)
}
