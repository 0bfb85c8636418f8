provider "aws" {}

variable "sites" {
  type = map(object({ name = string }))
}

variable "shard" {
  type = number
}

module "dropped" {
  source = "./dropped"
  site   = { size = 1, name = "never-seen" }
}

module "elements" {
  source = "./elements"
  flags  = { logs = true }
}

module "scalar" {
  source = "./scalar"
  shard  = var.shard
}

module "same_type" {
  source = "./same_type"
  sites  = var.sites
}

module "one_field" {
  source   = "./one_field"
  for_each = var.sites
  site     = each.value
}

module "folder" {
  source = "./folder"
}
