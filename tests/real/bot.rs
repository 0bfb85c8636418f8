//! `tfmod bot` against a real Gitea, its App login with a real key, and the action.

#[path = "../cli/bot/mock.rs"]
mod mock;
#[path = "../cli/bot/support.rs"]
mod support;

mod action;
mod app;
mod fleet;
mod gitea;
mod life_cycle;
