module "bare" {
  source = "github.com/acme/modules?ref=1111111"
}

module "bumped" {
  source = "github.com/acme/modules?ref=2222222"
}

module "remark" {
  source = "github.com/acme/modules?ref=1111111" # ask the network team
}

module "one_line" { source = "github.com/acme/modules?ref=1111111" }
