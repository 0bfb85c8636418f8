# Licensed under the MIT licence.
locals {
  old_at_the_top = 1
}

locals {
  old_first = 1

  # Networking
  old_cidr = "10.0.0.0/8"
  zones    = 3

  # old_flag is read by nothing.
  old_flag = true
  region   = "eu"

  # Both go, and so does this.
  old_a = 1 # and this
  old_b = {
    # and this

    x = 1
  }

  long_name = 1
  old_map = {

  }
  b     = 2
  old_c = 1

  old_d = 1
  c     = 3

  /* A remark
     of two lines. */
  old_last = 1
}

########
# Names
########
locals {
  old_name = "a"
}

# About the block.
locals { old_inline = 1 }

locals {
  # tfmod:ignore
  old_but_kept = local.old_and_read
  old_and_read = 1
}
