locals {
  old_x = 1
  old_y = 2
}

locals {
  old_z = 3
}
