codemod "inputs" {
  select "module.*" {
    declare "network" {
      type = object({
        cidr = string
      })
      description = "Where it runs"
      default     = { cidr = "10.0.0.0/8" }
    }
    set "network" {
      code    = var.network
      parents = true
    }
  }
}
