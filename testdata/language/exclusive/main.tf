variable "cores" { default = null }
variable "threads" { default = null }
variable "cpu" { default = {} }
variable "title" { default = null }
variable "name" { default = null }

resource "thing_machine" "switched" {
  cores   = var.cores # per socket
  threads = var.threads

  dynamic "cpu" {
    for_each = length(var.cpu) > 0 ? [var.cpu] : []
    content {
      cores  = try(cpu.value.cores, null)
      secure = true # always
    }
  }
}

resource "thing_machine" "plain" {
  # Shown in the console.
  title = var.title
  name  = var.name
  cores = var.cores

  cpu {
    cores = try(var.cpu.cores, null)
  }
}

resource "thing_machine" "not_exclusive" {
  threads = var.threads

  cpu {
    threads = 2
  }
}

resource "thing_machine" "any_number" {
  cores = var.cores

  dynamic "cpu" {
    for_each = var.cpu
    content {
      secure = cpu.value
    }
  }
}

variable "secret" {
  sensitive = true
  default   = null
}

resource "thing_machine" "one_is_sensitive" {
  title = var.secret
  name  = var.name
}
