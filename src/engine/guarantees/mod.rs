//! What holds for every codemod's result. A fix that would break one of these is left to a person, with the reason.
//!
//! | | Guarantee | Checked in |
//! |---|---|---|
//! | 1 | Bytes outside a change stay as they were, and new text follows its surroundings | `screen`, [`text`] |
//! | 2 | A safe fix loses no comment | `rewrite::comments`, [`text`] |
//! | 3 | Every expression that was written parses, and a second run changes nothing | [`text`], [`syntax`] |
//! | 4 | No edit lands under a suppression | `screen` |
//! | 5 | A change lands whole, in every module that it needs, or not at all | `screen` |
//! | 6 | Every reference resolves, and no cycle appears | [`references`], [`calls`], [`inputs`], [`instances`], [`cycles`], [`meta_arguments`], [`places`], [`providers`], [`marks`] |
//! | 7 | No resource's address goes without a `moved` or `removed` block | [`state`] |
//! | 8 | The schema and the version constraints accept what was written | [`schema`], [`combinations`], [`versions`] |
//! | 9 | A definition reads what it read, unless the fix drops it | [`reads`] |
//! | 10 | A module tree whose constraints could be met still can be | [`versions`] |
//!
//! The last five compare the code before and after, so a fault that was there already holds nothing back.

mod calls;
mod combinations;
mod cycles;
mod difference;
mod inputs;
mod instances;
mod marks;
mod meta_arguments;
mod places;
mod providers;
mod reads;
mod references;
mod schema;
mod state;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod versions;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use syntax::check_syntax;
pub use text::{blame_text, check_text};

use super::landed::{Breach, Culprit, Landed};
use crate::model::{Declaration, Snapshot};
use crate::syntax::{File, FileKind};
use crate::text::SourceFile;
use difference::Difference;

/// The guarantees that only the end result can show, since one step may mend what an earlier one left.
pub fn check_meaning(before: &Snapshot, after: &Snapshot, landed: &[Landed]) -> Vec<Breach> {
    // A module that a fix founds is judged against an empty one.
    let is_founded =
        |old: &Arc<SourceFile>| old.is_absent() && old.path.parent().is_some_and(|dir| before.module(dir).is_err());
    let founded: Vec<_> = after.changes_since(before).map(|[old, _]| old).filter(is_founded).collect();
    let with_empty = (!founded.is_empty()).then(|| before.with(founded));
    let (before, mut breaches) = (with_empty.as_ref().unwrap_or(before), Vec::new());
    let mut modules: BTreeMap<&Path, Vec<[Option<&File>; 2]>> = BTreeMap::new();
    for [text, _] in after.changes_since(before) {
        let [old, new] = [before, after].map(|snapshot| snapshot.file(&text.path).ok().map(|file| &**file));
        let Some((file, dir)) = new.or(old).and_then(|file| Some((file, file.source.path.parent()?))) else { continue };
        for attribute in new.map(|new| syntax::unparsable(old, new)).unwrap_or_default() {
            let addresses = Vec::from_iter(Declaration::at(file, attribute.value.start).map(|holder| holder.address));
            let culprit = Culprit::Editor { dir: dir.to_owned(), addresses, word: attribute.name().to_owned() };
            let reason = format!("give `{}` a value that does not parse", attribute.name());
            breaches.push(Breach::of(culprit, reason).perhaps_at_a_limit());
        }
        if file.kind().is_some_and(FileKind::is_configuration) {
            modules.entry(dir).or_default().push([old, new]);
        }
    }
    if !breaches.is_empty() {
        return breaches;
    }
    for (dir, files) in modules {
        let Some(difference) = Difference::of(before, after, dir, &files, landed) else { continue };
        let checks = [
            references::check,
            calls::check,
            inputs::check,
            instances::check,
            cycles::check,
            meta_arguments::check,
            places::check,
            providers::check,
            marks::check,
            state::check,
            versions::check,
        ];
        // Code that only went elsewhere was not written here, and has been compared as a whole.
        let of_new_code = [schema::check, combinations::check, reads::check];
        let checks = [&checks[..], if difference.is_relocation() { &[] } else { &of_new_code }].concat();
        breaches.extend(checks.iter().flat_map(|check| check(&difference)));
    }
    breaches
}
