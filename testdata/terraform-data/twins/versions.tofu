terraform {
  required_version = ">= 1.6, != 1.9.2"
}
