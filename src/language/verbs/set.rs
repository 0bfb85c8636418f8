use super::relocate::NEEDS_BLOCK;
use super::{Observed, decline};
use crate::language::emit::Term;
use crate::language::site::{self, applies};
use crate::language::step::{Replacement, Step};
use crate::language::subject::{Change, Observation, Subject};
use crate::prose::excerpt;
use crate::rewrite::body;
use crate::syntax::Item;

pub fn set(subject: &Subject, step: &Step, value: &Replacement, overwrite: bool) -> Observed {
    let (name, path) = (&step.path[step.path.len() - 1], step.dotted());
    let mut change: Option<Change> = None;
    for site in site::sites(subject, step)? {
        let is_absent = site.items.is_empty();
        // An override is merged with its base, so a top-level name is absent only if both lack it.
        let is_set_elsewhere = site.chain.len() == 1
            && (!subject.resource.items(name).is_empty() || !std::ptr::eq(site.chain[0], subject.resource.block));
        let needs_old = matches!(value, Replacement::Value(code) if code.uses("old"));
        let may_write = if is_absent { !is_set_elsewhere && !needs_old } else { overwrite };
        if !may_write {
            continue;
        }
        let (at, bindings) = (site.location(), site.bindings(subject));
        if !applies(step, &bindings, &at)? {
            continue;
        }
        let message = format!("`{path}` {}", if is_absent { "is not set" } else { "needs another value" });
        let refuse = |why| decline(step, at.clone(), &message, why);
        let (code, edits) = match (value, &site.items[..]) {
            (Replacement::Value(code), [Item::Attribute(old)]) => {
                let new = bindings.converted(code).ok_or_else(|| refuse(NEEDS_BLOCK))?;
                let is_same = |old: Term| matches!(old, Term::Code(old) if old.text() == new.text() || old.constant().is_some() && old.constant() == new.constant());
                if is_same(Term::of(&site.items)) {
                    continue;
                }
                (format!("{name} = {}", new.text()), body::replace_value(site.holder(), old, &new.text()))
            }
            (_, []) => {
                let code = bindings.write(name, value).ok_or_else(|| refuse(NEEDS_BLOCK))?;
                let add = if matches!(value, Replacement::Value(_)) { body::add_attribute } else { body::add_block };
                if code.is_empty() {
                    continue;
                }
                let edits = add(site.holder(), &code);
                (code, edits)
            }
            _ => return Err(refuse("only an argument can be overwritten, and only with a value")),
        };
        change
            .get_or_insert_with(|| Change::new(at, message, format!("write `{}`", excerpt(&code)), Vec::new()))
            .edits
            .extend(edits);
    }
    Ok(Vec::from_iter(change.map(Observation::Change)))
}
