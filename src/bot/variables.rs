//! The environment variables that hold the bot's secrets.

pub const TOKEN_VARIABLE: &str = "GITHUB_TOKEN";
pub const APP_KEY_VARIABLE: &str = "TFMOD_APP_KEY";
