//! `unused`: locals, data sources and variables that nothing reads.

use std::collections::HashSet;
use std::path::Path;

use super::removal::{self, Choice, Motive};
use crate::codemod::Codemod;
use crate::finding::{Finding, Impact, Remedy};
use crate::model::{Address, Context, Declaration, Kind, Module, Snapshot};
use crate::rewrite::layout;
use crate::syntax::{Attribute, Block};
use crate::text::{Location, Span};

pub const NAME: &str = "unused";

/// A data source with one of these words in its type runs something, writes something or is there to fail.
const ACTIVE_WORDS: [&str; 16] = [
    "action",
    "archive",
    "assert",
    "command",
    "curl",
    "download",
    "exec",
    "external",
    "health",
    "http",
    "invocation",
    "script",
    "shell",
    "terracurl",
    "validation",
    "wait",
];

/// Reading one of these creates the account.
const CREATING_TYPES: [&str; 3] = [
    "google_bigquery_default_service_account",
    "google_storage_project_service_account",
    "google_storage_transfer_project_service_account",
];

pub struct Unused;

impl Codemod for Unused {
    fn name(&self) -> &str {
        NAME
    }

    fn summary(&self) -> &str {
        "Delete the locals, data sources and variables that nothing reads"
    }

    fn explanation(&self) -> String {
        "Deletes the locals and data sources that nothing reads, and those that only such things read. Reads count in \
         the module, its tests and its queries.\n\n\
         A variable is part of an interface, so deleting one is unsafe. It goes with its callers' arguments and its \
         values in variable files, tests and launchers. Deleting a data source that may do more than read, such as \
         `external` or `archive_file`, is unsafe too. One with a condition, or in a `check`, is a test, and stays.\n\n\
         `# tfmod:ignore unused` keeps a declaration, and all that it reads."
            .to_owned()
    }

    /// A variable goes with the inputs that units give it.
    fn searches_terragrunt(&self) -> bool {
        true
    }

    fn triggers(&self) -> Vec<String> {
        ["locals", "data", "variable"].map(str::to_owned).into()
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        removal::findings(module, context, NAME, Motive::Unused, choices(module, context))
    }
}

/// A note for each variable of the module in `dir` that was read when the run began, and is not now.
pub fn orphans(dir: &Path, context: Context) -> Vec<Finding> {
    let unread = |snapshot: &Snapshot| {
        let (context, Ok(module)) = (Context { snapshot, ..context }, snapshot.module(dir)) else { return Vec::new() };
        let all = removal::unread(module, context, NAME, choices(module, context)).into_iter();
        all.filter(|it| it.address.kind() == Kind::Variable).map(|it| (it.name_location(), it.address)).collect()
    };
    let now = unread(context.snapshot);
    let before: HashSet<_> =
        now.first().iter().flat_map(|_| unread(context.start)).map(|(_, address)| address).collect();
    let note = |(at, address): (Location, Address)| {
        let advice = "`tfmod apply -c unused --unsafe` deletes it, with its callers' arguments".to_owned();
        Finding { impact: Some(Impact::Info), ..Finding::new(address, at, "is no longer read", Remedy::Manual(advice)) }
    };
    now.into_iter().filter(|(_, address)| !before.contains(address)).map(note).collect()
}

fn choices<'m>(module: &'m Module, context: Context) -> Vec<Choice<'m>> {
    let mut choices = Vec::new();
    for file in &module.files {
        let names = context.snapshot.source().other_names(&file.source.path);
        let sharers: Vec<_> = names.iter().filter_map(|name| context.snapshot.module(name.parent()?).ok()).collect();
        let blocks = file.body().blocks().filter(|block| matches!(block.kind(), "locals" | "data" | "variable"));
        choices.extend(blocks.flat_map(Declaration::all_in).filter_map(|it| choice(module, it, &sharers)));
    }
    choices
}

/// `sharers` are the other modules that load its file.
fn choice<'m>(module: &Module, declaration: Declaration<'m>, sharers: &[&Module]) -> Option<Choice<'m>> {
    let address = &declaration.address;
    let is_test = address.kind() == Kind::Data && module.declarations(address).iter().any(|it| has_condition(it.block));
    if is_test
        || is_excused(&declaration)
        || sharers.iter().any(|sharer| sharer.files_mentioning(address).next().is_some())
    {
        return None;
    }
    let type_name = address.type_name();
    let is_active =
        CREATING_TYPES.contains(&type_name) || type_name.split('_').any(|word| ACTIVE_WORDS.contains(&word));
    let cost = match address.kind() {
        Kind::Variable => Some("a caller or a `-var` that is out of sight and sets the variable then fails".to_owned()),
        Kind::Local => (declaration.local.is_some_and(may_be_an_assertion))
            .then(|| "it may be there to fail on bad input, which then passes".to_owned()),
        _ => is_active.then(|| format!("`{type_name}` may do more than read, and no longer runs")),
    };
    let obstacle = (!sharers.is_empty())
        .then(|| format!("other modules load this file through symlinks; run `tfmod remove {address}` on all of them"));
    Some(Choice { cost, obstacle, ..declaration.into() })
}

/// Whether a comment tells TFLint that it is unread on purpose.
fn is_excused(declaration: &Declaration) -> bool {
    let (file, start) = (&declaration.block.file, declaration.span().start);
    let lines = Span::new(layout::leading_start(file, start), file.line(start).end);
    let text = file.text(lines);
    text.contains("tflint-ignore") && text.contains("terraform_unused_declarations")
}

/// Before Terraform had conditions, a check was a local whose evaluation fails, as in `ok ? 0 : file("ERROR: ...")`.
fn may_be_an_assertion(local: &Attribute) -> bool {
    let (name, value) = (local.name().to_lowercase(), local.value_text());
    let says_so = |word: &str| ["validat", "assert", "verify", "ensure"].iter().any(|it| word.starts_with(it));
    let can_fail = ["file(\"", "tobool(\"", "tonumber(\"", "[]["].iter().any(|call| value.contains(call));
    name.split(['_', '-']).any(says_so)
        || name.starts_with("check")
        || can_fail && value.contains('?')
        || value.starts_with("regex(")
}

fn has_condition(block: &Block) -> bool {
    let lifecycle = block.body.block("lifecycle");
    lifecycle.is_some_and(|it| it.body.blocks().any(|inner| matches!(inner.kind(), "precondition" | "postcondition")))
}
