locals {
  payer = "finance"
}
