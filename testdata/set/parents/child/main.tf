variable "settings" {
  type    = object({ log = optional(map(any)) })
  default = {}
}
