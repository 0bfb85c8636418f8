codemod "some" {
  requires = { terraform = ">= 1.3" }

  add {
    modules = "roots"
    having  = "acme_cdn.*"
    file    = "providers.tf"

    provider "acme" {
      alias  = "us"
      region = "us-east-1"
    }
  }

  add {
    modules = "children"
    lacking = "output.*"

    output "path" {
      value = path.module
    }
  }
}
