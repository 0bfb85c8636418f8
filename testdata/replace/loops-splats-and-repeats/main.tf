variable "x" {}
variable "old" {}

locals {
  renamed   = [for server in var.x : server.id]
  filtered  = [for server in var.x : server.id if server.on]
  equal     = (var.x["a"] != null) ? var.x.a : 1
  unequal   = var.x.a != null ? var.x.b : 1
  address   = var.old
  names     = [var.x[*].old.id, var.x.*.old, var.x["old"]]
  legacy    = [var.x.*.arn, var.x.*.arn[0], var.x[*].arn[0]]
  cut       = var.x[*].first
  fresh     = [for x in var.x : each_plus(var.x, x)]
  escapes   = only([for y in var.x : y])
  again     = [pair(1, 1), pair(3, 1)]
  name_hole = var.x.web.name
}
