run "whole" {}

run "inner" {
  module {
    source = "./modules/inner"
  }

  assert {
    condition     = random_id.old.byte_length == 4
    error_message = "wrong"
  }
}
