module "registry" {
  source  = "acme/vpc/aws"
  version = "5.22.0"
}

module "shallow" {
  source = "github.com/acme/vpc?depth=1&ref=v5.1.0"
}

module "ahead" {
  source = "github.com/acme/vpc?ref=3f9c2e1" # v10.2.1
}
