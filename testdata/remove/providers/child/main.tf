provider "aws" {}

provider "aws" {
  alias = "filled"
}
