//! The commands that tfmod calls safe. A new refactoring is one more line of [`CHOICES`].

mod instances;
mod relocation;

use super::dice::{Dice, NAMES};
use super::module::UNREAD;
use super::survey::Declared;

#[derive(Default)]
pub struct Change {
    /// What its runs are counted under.
    pub kind: &'static str,
    pub arguments: String,
    /// It is done whole, or refused.
    pub is_all_or_nothing: bool,
    /// It asks for nothing that could be a mistake, so it finds no error.
    pub is_codemod: bool,
    /// The old and new names of one of the root's outputs.
    pub renamed_output: Option<(String, String)>,
    /// The block whose objects leave the state.
    pub forgotten: Option<String>,
}

const RESOURCES: &[&str] = &["null_resource.", "terraform_data."];
/// What can have instances.
const OBJECTS: &[&str] = &["null_resource.", "terraform_data.", "data.", "module."];

const RENAMES: [(&str, &[&str]); 7] = [
    ("rename resource", &["null_resource.", "terraform_data.", "data."]),
    ("rename resource", RESOURCES),
    ("rename module", &["module."]),
    ("rename module", &["module."]),
    ("rename variable", &["var."]),
    ("rename output", &["output."]),
    ("rename local", &["local."]),
];

/// Gives None if the tree has nothing to make such a change to.
type Choice = fn(&Chooser) -> Option<Change>;

/// Each with its weight. What few trees offer weighs more.
const CHOICES: [(usize, Choice); 15] = [
    (5, |it| it.codemods()),
    (1, |it| it.ignore()),
    (7, |it| it.rename()),
    (3, |it| it.rename_alias()),
    (2, |it| it.forget()),
    (1, |it| it.move_to_file()),
    (4, |it| it.move_to_new_module()),
    (5, |it| it.move_into_child()),
    (5, |it| it.move_out_of_child()),
    (10, |it| it.move_between_siblings()),
    (4, |it| it.set_count()),
    (4, |it| it.unset_count()),
    (1, |it| it.set_first_for_each()),
    (3, |it| it.count_to_for_each()),
    (4, |it| it.rename_key()),
];

impl Change {
    fn new(kind: &'static str, arguments: impl Into<String>) -> Self {
        Self { kind, arguments: arguments.into(), is_all_or_nothing: true, ..Self::default() }
    }

    pub fn codemod(kind: &'static str, arguments: impl Into<String>) -> Self {
        Self { is_codemod: true, is_all_or_nothing: false, ..Self::new(kind, arguments) }
    }

    pub fn random(dice: &Dice, declared: &[Declared]) -> Self {
        let choices: Vec<_> = CHOICES.iter().flat_map(|&(weight, choice)| vec![choice; weight]).collect();
        std::iter::repeat_with(|| dice.pick(&choices)(&Chooser { dice, declared })).flatten().next().unwrap()
    }
}

struct Chooser<'a> {
    dice: &'a Dice,
    declared: &'a [Declared],
}

impl<'a> Chooser<'a> {
    fn one(&self, is_wanted: impl Fn(&Declared) -> bool) -> Option<&'a Declared> {
        let wanted: Vec<_> = self.declared.iter().filter(|it| is_wanted(it)).collect();
        (!wanted.is_empty()).then(|| self.dice.pick(&wanted))
    }

    /// The address of `first`, or a pattern for it and others of its type.
    fn perhaps_with_others(&self, first: &Declared, is_wanted: impl Fn(&Declared) -> bool) -> String {
        let (prefix, name) = first.address.split_at(first.address.rfind('.').unwrap() + 1);
        let is_other = |it: &Declared| it.dir == first.dir && it.is_any(&[prefix]) && it.address != first.address;
        match self.one(|it| is_other(it) && is_wanted(it)).filter(|_| self.dice.chance(35)) {
            Some(other) => format!("{prefix}{{{name},{}}}", &other.address[prefix.len()..]),
            None => first.address.clone(),
        }
    }

    /// A name from the usual ones may be taken, which must be refused.
    fn new_name(&self) -> String {
        if self.dice.chance(70) { format!("new_{}", self.dice.below(1000)) } else { self.dice.pick(&NAMES).to_owned() }
    }

    fn codemods(&self) -> Option<Change> {
        let (kind, arguments) = match self.dice.below(6) {
            0 => ("default codemods", "apply"),
            1 => ("legacy-syntax", self.dice.pick(&["apply -c legacy-syntax", "apply -c legacy-syntax -c default"])),
            2..5 => ("terraform-data", "apply -c terraform-data"),
            _ => ("terraform-data", "apply -c terraform-data -c legacy-syntax -c default"),
        };
        Some(Change::codemod(kind, arguments))
    }

    fn ignore(&self) -> Option<Change> {
        let (prefix, entries) = self.dice.pick(&[
            ("null_resource.", ["triggers", "'triggers[\"app\"]'"]),
            ("terraform_data.", ["input", "triggers_replace"]),
        ]);
        let target = self.dice.pick(&[self.one(|it| it.is_any(&[prefix]))?.address.clone(), format!("{prefix}*")]);
        Some(Change::codemod("ignore", format!("ignore {target} {}", self.dice.pick(&entries))))
    }

    fn rename(&self) -> Option<Change> {
        let (kind, prefixes) = self.dice.pick(&RENAMES);
        let (Declared { dir, address, .. }, new) = (self.one(|it| it.is_any(prefixes))?, self.new_name());
        let output = address.strip_prefix("output.").filter(|_| dir == ".");
        let renamed_output = output.map(|old| (old.to_owned(), new.clone()));
        Some(Change { renamed_output, ..Change::new(kind, format!("rename {address} {new} {dir}")) })
    }

    fn rename_alias(&self) -> Option<Change> {
        let Declared { dir, address, .. } = self.one(|it| it.is_any(&["provider."]))?;
        Some(Change::new("rename alias", format!("rename {address} {} {dir}", self.new_name())))
    }

    fn forget(&self) -> Option<Change> {
        let part = if self.dice.chance(5) { "" } else { UNREAD };
        let is_wanted = |it: &Declared| it.is_any(RESOURCES) && it.address.contains(part) && self.is_alone(it);
        let Declared { dir, address, .. } = self.one(is_wanted)?;
        let change = Change::new("remove --forget", format!("remove {address} --forget {dir}"));
        // A JSON file below may declare the address too, which is then left by itself.
        Some(Change { forgotten: Some(address.clone()), is_all_or_nothing: false, ..change })
    }

    /// A bulk edit also takes what has the same address in a directory below.
    fn is_alone(&self, Declared { dir, address, .. }: &Declared) -> bool {
        let is_below = |it: &Declared| it.dir != *dir && (dir == "." || it.dir.starts_with(&format!("{dir}/")));
        !self.declared.iter().any(|it| it.address == *address && is_below(it))
    }
}
