locals {
  old_twin       = 1
  only_terraform = 1
}
