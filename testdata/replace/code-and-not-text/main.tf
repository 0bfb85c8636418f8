variable "m" {}

locals {
  choice   = lookup(var.m == null ? {} : var.m, "k")
  nested   = lookup(lookup(var.m, "a"), "b")
  splat    = lookup(var.m[*].a, 0)
  legacy   = "${lookup("${var.m}", "k")}"
  default  = lookup(var.m, "k", 0)
  expanded = lookup(var.m, var.m...)
  text     = "lookup(a, b) $${lookup(a, b)}" # lookup(a, b)
  key      = { (lookup(var.m, "k")) = 1, lookup = 2 }

  tall = lookup(
    merge(var.m, {
      # Inside a hole.
      a = 1
    }),
    "a", # Outside the holes.
  )

  heredoc = <<-EOT
    lookup(a, b) ${lookup(var.m, "k")}
    %{for x in lookup(var.m, "all")}${lookup(x, "k")}%{endfor}
  EOT

  unreadable = "${lookup(var.m, \"k\")}"
}
