resource "acme_thing" "two_old_names" {
  first = 1

  lifecycle {
    ignore_changes = [first, tags, second]
  }
}

resource "acme_thing" "old_and_new" {
  lifecycle {
    ignore_changes = [
      first["a"], # Set by hand.
      first["b"],
      merged["a"],
    ]
  }
}

resource "acme_thing" "out_of_a_block" {
  outer {
    inner = 1
    stays = 2
  }

  lifecycle {
    ignore_changes = [outer, flat]
  }
}

resource "acme_thing" "with_all_of_a_block" {
  outer {
    inner = 1
  }

  lifecycle {
    ignore_changes = [outer, flat]
  }
}

resource "acme_thing" "collected" {
  rule {
    port = 1
  }

  lifecycle {
    ignore_changes = [rule, rules]
  }
}
