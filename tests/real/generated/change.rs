//! The commands that tfmod calls safe. A new refactoring is one more arm of [`Change::random`].

use super::dice::{Dice, NAMES};
use super::module::Module;

pub struct Change {
    /// What its runs are counted under.
    pub kind: &'static str,
    pub arguments: String,
    /// It is done whole or refused. The others may fix one thing and leave another.
    pub is_all_or_nothing: bool,
    /// Terraform must install the modules again.
    pub needs_init: bool,
    /// The old and new names of one of the root's outputs.
    pub renamed_output: Option<(String, String)>,
}

const RENAMES: [(&str, &[&str]); 5] = [
    ("rename resource", &["null_resource.", "terraform_data.", "data."]),
    ("rename module", &["module."]),
    ("rename variable", &["var."]),
    ("rename output", &["output."]),
    ("rename local", &["local."]),
];

/// Changes to make one after another, with no apply between them.
pub fn chain(dice: &Dice, modules: &[Module]) -> Vec<Change> {
    std::iter::repeat_with(|| Change::random(dice, modules)).flatten().take(1 + dice.below(3)).collect()
}

impl Change {
    fn new(kind: &'static str, arguments: impl Into<String>) -> Self {
        Self { kind, arguments: arguments.into(), is_all_or_nothing: false, needs_init: false, renamed_output: None }
    }

    /// None if the tree has nothing to make the chosen change to.
    fn random(dice: &Dice, modules: &[Module]) -> Option<Self> {
        let module = &modules[dice.below(modules.len())];
        let address = |prefixes: &[&str]| {
            let is_wanted = |address: &&String| prefixes.iter().any(|prefix| address.starts_with(prefix));
            let addresses: Vec<_> = module.addresses.iter().filter(is_wanted).collect();
            (!addresses.is_empty()).then(|| dice.pick(&addresses))
        };
        Some(match dice.below(14) {
            0 => Self::new("default codemods", "apply"),
            1 => {
                Self::new("legacy-syntax", dice.pick(&["apply -c legacy-syntax", "apply -c legacy-syntax -c default"]))
            }
            2..5 => Self::new("terraform-data", "apply -c terraform-data"),
            5 => Self::new("terraform-data", "apply -c terraform-data -c legacy-syntax -c default"),
            6 => {
                let (target, entries) = dice.pick(&[
                    ("null_resource.", ["triggers", "'triggers[\"app\"]'"]),
                    ("terraform_data.", ["input", "triggers_replace"]),
                ]);
                let target = dice.pick(&[address(&[target])?.clone(), format!("{target}*")]);
                Self::new("ignore", format!("ignore {target} {}", dice.pick(&entries)))
            }
            _ => {
                let (kind, prefixes) = dice.pick(&RENAMES);
                // A name from the usual ones may be taken, which must be refused.
                let (old, new) = (address(prefixes)?, if dice.chance(70) { "renamed" } else { dice.pick(&NAMES) });
                let output = old.strip_prefix("output.").filter(|_| module.dir == ".");
                Self {
                    is_all_or_nothing: true,
                    needs_init: old.starts_with("module."),
                    renamed_output: output.map(|old| (old.to_owned(), new.to_owned())),
                    ..Self::new(kind, format!("rename {old} {new} {}", module.dir))
                }
            }
        })
    }
}
