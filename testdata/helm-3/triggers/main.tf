resource "helm_release" "app" {
  name  = "app"
  chart = "./app"
}

resource "terraform_data" "watched" {
  lifecycle {
    replace_triggered_by = [helm_release.app.id]
  }
}

resource "helm_release" "jobs" {
  name  = "jobs"
  chart = "./jobs"
}

resource "terraform_data" "direct" {
  triggers_replace = helm_release.jobs.id
}
