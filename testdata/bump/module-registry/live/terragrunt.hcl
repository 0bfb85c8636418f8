terraform {
  source = "tfr:///acme/vpc/aws?version=5.1.0"
}
