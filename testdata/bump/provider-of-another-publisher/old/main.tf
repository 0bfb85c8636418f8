provider "github" {
  version = "~> 2.0"
}
