# Copyright 2020 Example

# The old way.
variable "old" {
  validation {
    condition     = var.old != ""
    error_message = "It is needed."
  }
}
