variable "psc" { default = true }
resource "google_compute_global_forwarding_rule" "r" {
  name                  = "psc"
  target                = "all-apis"
  load_balancing_scheme = var.psc ? "" : null
}

variable "scheme" { default = null }
resource "google_compute_global_forwarding_rule" "input" {
  name                  = "input"
  target                = "all-apis"
  load_balancing_scheme = var.scheme
}
