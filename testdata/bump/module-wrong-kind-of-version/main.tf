module "registry" {
  source  = "acme/vpc/aws"
  version = "5.22.0"
}

module "git" {
  source = "github.com/acme/vpc?ref=v5.1.0"
}

module "local" {
  source = "./vpc"
}
