variables {
  region = "eu-west-1"
  size   = 1
}

run "setup" {
  module {
    source = "./tests/setup"
  }

  variables {
    where = var.region
  }
}

run "empty" {
  command = plan

  variables {
    region = ""
  }

  expect_failures = [var.region]
}
