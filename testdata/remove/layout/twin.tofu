locals {
  old_twin = 2
}
