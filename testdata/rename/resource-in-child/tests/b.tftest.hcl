override_resource {
  target = module.outer.module.inner.random_id.old
}

run "whole" {}
