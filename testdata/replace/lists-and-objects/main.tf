variable "x" {
  type = list(string)
}

locals {
  empty    = list()
  expanded = list(var.x...)
  first    = merge({}, var.x /* mine */, var.x)
  passed   = tags(var.x...)
  flat     = { a = 1, "Env" = "prod", b = 2 }

  tall = list(
    # The first.
    "a", # One.

    list(1, 2) # Two.
  )

  fields = {
    b   = 2 # Two.
    Env = "prod"
    # Three.
    c = 3
  }

  holes = lookup(
    var.x,
    "key",
    # When it is missing.
    0, # Not null.
  )

  heredoc = list(<<-EOT
    text
  EOT
  )
}
