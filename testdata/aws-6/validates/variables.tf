variable "on" {
  type    = bool
  default = true
}

variable "maybe" {
  type    = bool
  default = null
}

variable "cores" {
  type    = number
  default = null
}

variable "text" {
  type    = string
  default = null
}

variable "arns" {
  type    = list(string)
  default = []
}
