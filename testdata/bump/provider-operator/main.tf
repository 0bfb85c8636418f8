terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
    random = {
      source  = "hashicorp/random"
      version = "~> 3.6, != 3.6.1"
    }
    null = {
      source  = "hashicorp/null"
      version = "3.2.1"
    }
    local = {
      source  = "hashicorp/local"
      version = ">=2"
    }
    time = {
      source  = "hashicorp/time"
      version = "< 1.0"
    }
    tls = {
      source = "hashicorp/tls"
    }
  }
}
