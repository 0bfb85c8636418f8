provider "amazon" {
  version = "5.1.0" # pinned
}

provider "aws" {
  version = "1.2.0"
}
