locals {
  read_in_json = 1
}
