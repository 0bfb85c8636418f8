module "registry" {
  source  = "acme/vpc/aws"
  version = "5.22.0"
}

module "shallow" {
  source = "github.com/acme/vpc?depth=1&ref=v5.1.0"
}
