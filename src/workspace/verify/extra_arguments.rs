//! The arguments that the environment adds to commands. For `plan`, some give a plan that hides what a change does, and OpenTofu's
//! plan does not say so.

use std::env;

const VARIABLES: [&str; 2] = ["TF_CLI_ARGS", "TF_CLI_ARGS_plan"];

/// With these the plan is still the whole, ordinary one. A flag from a later version is not assumed to be like them.
const HARMLESS_SWITCHES: [&str; 13] = [
    "compact-warnings",
    "concise",
    "consolidate-errors",
    "consolidate-warnings",
    "deprecation",
    "detailed-exitcode",
    "input",
    "json",
    "lock",
    "minimal-refresh",
    "no-color",
    "refresh",
    "show-sensitive",
];
/// The value of one of these may be the next word.
const HARMLESS_OPTIONS: [&str; 9] =
    ["backup", "lock-timeout", "out", "parallelism", "policies", "state", "state-out", "var", "var-file"];
/// These do nothing when they are set to false.
const MODES: [&str; 3] = ["allow-deferral", "destroy", "refresh-only"];

/// Why a plan in this environment proves nothing.
pub fn obstacle() -> Option<String> {
    VARIABLES.iter().find_map(|variable| obstacle_in(variable, &env::var_os(variable)?.to_string_lossy()))
}

pub fn gives_plugin_dir() -> bool {
    ["TF_CLI_ARGS", "TF_CLI_ARGS_init"]
        .iter()
        .filter_map(env::var_os)
        .any(|it| it.to_string_lossy().contains("-plugin-dir"))
}

/// It names a flag and never a value, which may be a secret.
fn obstacle_in(variable: &str, arguments: &str) -> Option<String> {
    // To Terraform, `#` starts no comment.
    let Ok(words) = shell_words::split(&arguments.replace('#', "_")) else {
        return Some(format!("`{variable}` has a quote that is not closed"));
    };
    let mut words = words.iter();
    while let Some(word) = words.next() {
        // Terraform itself refuses a word that is no flag.
        let Some(flag) = word.strip_prefix("--").or(word.strip_prefix('-')) else { continue };
        match flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))) {
            (name, None) if HARMLESS_OPTIONS.contains(&name) => _ = words.next(),
            (name, _) if HARMLESS_OPTIONS.contains(&name) || HARMLESS_SWITCHES.contains(&name) => {}
            (name, Some("0" | "f" | "F" | "false" | "False" | "FALSE")) if MODES.contains(&name) => {}
            (name, _) => {
                let name = name.split_whitespace().next().unwrap_or_default();
                return Some(format!(
                    "`-{name}` in `{variable}` may narrow or change the plan: take it out for this run"
                ));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_that_changes_the_plan_is_named_in_every_spelling() {
        let names = "target exclude target-file exclude-file replace invoke destroy refresh-only allow-deferral \
                     generate-config-out from-a-later-version";
        for name in names.split(' ') {
            for written in ["-N", "--N", "-N=secret", "--N secret", "'-N=secret'", "-state #x -lock -N=true"] {
                let obstacle = obstacle_in("V", &written.replace('N', name)).unwrap();
                assert!(obstacle.starts_with(&format!("`-{name}` in `V`")) && !obstacle.contains("secret"));
            }
        }
        assert!(obstacle_in("V", "-var 'a=b").unwrap().contains("not closed"));
    }

    #[test]
    fn harmless_flags_and_their_values_pass() {
        for arguments in [
            "",
            "-no-color --parallelism 2 -refresh=false -lock-timeout=5s",
            "-var 'flags=-a -target=b' -var-file -destroy",
            "-destroy=false --refresh-only=0",
        ] {
            assert_eq!(obstacle_in("V", arguments), None, "{arguments}");
        }
    }
}
