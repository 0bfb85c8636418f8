//! `tfmod bot` against a loopback mock of GitHub. The life cycle of a pull request is tested on Gitea, in tests/real.

mod commands;
mod description;
mod failures;
mod fleet;
mod mock;
mod reconcile;
mod support;
mod untrusted;
