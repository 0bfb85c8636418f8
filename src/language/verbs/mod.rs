//! The verbs. Each looks at one definition, and makes one change for all of its instances of a path or declines.

mod argument;
mod collect;
mod conditional;
mod declare;
mod extract;
mod functions;
mod into_value;
mod iterator;
mod members;
mod mistakes;
mod out_of_value;
mod part;
mod plannable;
mod presence;
mod put;
mod redirect;
mod relocate;
mod remove;
mod rename;
mod repeater;
mod replace;
mod report;
mod retype;
mod set;
mod suitability;
mod unset;
mod widen;

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::emit::{Bindings, Term};
use super::explain::action;
use super::holding::held;
use super::site::{Site, applies};
use super::step::{References, Step, Verb};
use super::subject::{Change, Observation, Remark, Subject};
use crate::finding::Remedy;
use crate::model::Version;
use crate::rewrite::code::Code;
use crate::rewrite::ignore_changes::Entry;
use crate::syntax::Block;
use crate::text::Location;
pub use repeater::repeater;

/// `Err` is the step declining.
type Observed = Result<Vec<Observation>, Remark>;

pub fn run(subject: &Subject, step: &Step) -> Vec<Observation> {
    if step.rule.before_upgrade && !subject.pass.is_before_upgrade() {
        return Vec::new();
    }
    let outcome = match &step.rule.verb {
        Verb::Rename(rename) => rename::rename(subject, step, rename),
        Verb::Remove { references } => remove::remove(subject, step, *references).and_then(|mut seen| {
            seen.extend(conditional::conditional(subject, step, *references)?);
            Ok(seen)
        }),
        Verb::Set(set) => set::set(subject, step, set),
        Verb::Put(put) => put::put(subject, step, put),
        Verb::Unset(unset) => unset::unset(subject, step, unset),
        Verb::Redirect { to, value, adds_index } => {
            redirect::redirect(subject, step, to.as_deref(), value.as_ref(), *adds_index)
        }
        Verb::Replace(substitution) => replace::replace(subject, step, substitution),
        Verb::Collect(collect) => collect::collect(subject, step, collect),
        Verb::Ignore(entry) => ignore(subject, step, entry),
        Verb::Extract(extract) => extract::extract(subject, step, extract),
        Verb::Retype { to, import, upsert } => retype::retype(subject, step, to, import.as_ref(), *upsert),
        Verb::Report { message, only } => report::report(subject, step, message, *only),
        Verb::Declare(declare) => declare::declare(subject, step, declare, run),
        // A module's deletions are judged together, in `deletions`.
        Verb::Delete { .. } => Ok(Vec::new()),
    };
    let costed = |seen| match (seen, &step.rule.cost) {
        (Observation::Change(change), None)
            if step.rule.before_upgrade
                && let Some(cost) = subject.pass.cost_on_new_version() =>
        {
            Observation::Change(Change { safety: change.safety.and_cost(cost), ..change })
        }
        (Observation::Change(change), Some(cost)) => {
            Observation::Change(Change { safety: change.safety.and_cost(cost), ..change })
        }
        (other, _) => other,
    };
    let dropping = |seen| match seen {
        Observation::Change(mut change) if step.replaces_value() => {
            change.edits.iter_mut().for_each(|edit| edit.discards = true);
            Observation::Change(change)
        }
        other => other,
    };
    outcome
        .unwrap_or_else(|declined| vec![Observation::Unhandled(declined)])
        .into_iter()
        .map(costed)
        .map(dropping)
        .map(with_its_functions)
        .collect()
}

/// Asks for a Terraform that has the functions which tfmod writes of its own accord.
fn with_its_functions(mut seen: Observation) -> Observation {
    if let Observation::Change(change) = &mut seen {
        static CALL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\b(one|nonsensitive)\(").unwrap());
        if change
            .edits
            .iter()
            .any(|edit| CALL.is_match(edit.text.as_bytes()) && !CALL.is_match(edit.file.slice(edit.span)))
        {
            change.terraform = change.terraform.max(Some(Version(0, 15, 0)));
        }
    }
    seen
}

/// Why the step cannot be taken at `at`, and what it would have done.
fn decline(step: &Step, at: Location, message: &str, why: impl AsRef<str>) -> Remark {
    Remark { at, message: message.to_owned(), advice: format!("{}, so do it by hand: {}", why.as_ref(), action(step)) }
}

/// Whether a step looks after what reads its path. A module call's arguments are not among its outputs.
fn minds_reads(subject: &Subject, references: Option<References>) -> bool {
    references != Some(References::Keep) && matches!(subject.resource.block.kind(), "resource" | "data")
}

/// The cost of a removal for which the step gives neither a condition nor a cost of its own.
fn dropped_setting(step: &Step) -> Option<String> {
    (step.rule.when.is_none() && step.rule.cost.is_none())
        .then(|| format!("the setting `{}` is dropped", step.dotted()))
}

const MOVES_STATE: &str = "that changes the address of each instance, and needs `moved` blocks";

/// Whether `path` is what makes the instances of a resource or a module call.
fn is_repetition(subject: &Subject, path: &[String]) -> bool {
    matches!(subject.resource.block.kind(), "resource" | "data" | "module" | "provider")
        && matches!(path, [name] if name == "count" || name == "for_each")
}

/// What is written at the step's path, which may go on from `site` into a value.
fn old_at<'a>(subject: &Subject, step: &Step, site: &Site<'a>) -> Term<'a> {
    let keys = &step.path[site.depth() + 1..];
    if keys.is_empty() {
        return Term::of(&site.items);
    }
    let found = argument::Argument::at(subject, site)
        .and_then(|it| held(&subject.home(), &it.attribute.file, it.value, keys, None).found);
    found.map_or(Term::Absent, |found| Term::Code(Code::copied(&found.file, found.span)))
}

/// The `tag` block that stands for the path `tags.KEY`.
fn tag_block<'a>(site: &Site<'a>, path: &[String]) -> Option<&'a Block> {
    let [map, key] = &path[site.depth()..] else { return None };
    let mut blocks = site.holder().body.named(map.strip_suffix('s')?).filter_map(|item| item.as_block()?.content());
    blocks.find(|block| block.body.attribute("key").and_then(|it| it.string()).as_ref() == Some(key))
}

/// Whether the step applies to the definition as a whole.
fn applies_to_all(subject: &Subject, step: &Step, at: &Location) -> Result<bool, Remark> {
    applies(step, &Bindings::new(subject), at)
}

fn ignore(subject: &Subject, step: &Step, entry: &Entry) -> Observed {
    let Some(finding) = subject.pass.adder.ensure(subject.resource, entry) else { return Ok(Vec::new()) };
    match finding.remedy {
        _ if !applies_to_all(subject, step, &finding.location)? => Ok(Vec::new()),
        Remedy::Manual(advice) => Err(Remark { at: finding.location, message: finding.message, advice }),
        Remedy::Fix(fix) => {
            let notes = finding.evidence.into_iter().chain(finding.notes).collect();
            Ok(vec![Observation::Change(Change {
                safety: fix.safety,
                notes,
                ..Change::new(finding.location, finding.message, fix.summary, fix.edits)
            })])
        }
    }
}
