//! Makes a block `dynamic`, or filters its `for_each`, where only Terraform can tell whether a `remove` applies to it.

use super::iterator::{filtered, reads_key};
use super::relocate::{NEEDS_BLOCK, items_of};
use super::{Observed, decline};
use crate::finding::Safety;
use crate::language::emit::{Term, Truth};
use crate::language::formula::Formula;
use crate::language::readers;
use crate::language::sensitivity::is_sensitive;
use crate::language::site::{self, Site};
use crate::language::step::{References, Step, Unknown};
use crate::language::subject::{Change, Observation, Pass, Remark, Subject};
use crate::prose::excerpt;
use crate::rewrite::body;
use crate::rewrite::code::Code;
use crate::syntax::ExprKind;

pub fn conditional(subject: &Subject, step: &Step, references: Option<References>) -> Observed {
    let Some(when) = step.rule.when.as_ref().filter(|_| step.rule.unknown == Unknown::Dynamic) else {
        return Ok(Vec::new());
    };
    let mut seen = Vec::new();
    for site in site::sites(subject, step) {
        for &item in &site.items {
            let one = Site { chain: site.chain.clone(), items: vec![item] };
            if !matches!(one.bindings(subject).test(when), Truth::Unknown) {
                continue;
            }
            let message = format!("`{}` is to be left out for some inputs", step.dotted());
            let refuse = |why: String| {
                let declined = decline(step, one.location(), &message, why);
                Remark { advice: format!("{} where `{}`", declined.advice, when.text()), ..declined }
            };
            let reads = subject.uses().reads_of(&step.path);
            if let Some((read, at)) = reads.first().filter(|_| references != Some(References::Keep)) {
                return Err(refuse(format!("{} reads it", subject.place(&readers::place(read, at)))));
            }
            let change = guarded(subject, &one, when).map_err(|why| refuse(why.to_owned()))?;
            seen.push(Observation::Change(Change { message, ..change }));
        }
    }
    Ok(seen)
}

/// The change that makes the one block at `site` only where `unwanted` fails.
fn guarded(subject: &Subject, site: &Site, unwanted: &Formula) -> Result<Change, &'static str> {
    let block = site.items[0].as_block().ok_or("it is an argument, and only a block can be made `dynamic`")?;
    let content = block.content().ok_or("a `dynamic` block lacks `content`")?;
    let bindings = site.bindings(subject).within(&[block]).with("old", Term::Inside(content));
    let wanted = bindings.value(unwanted).ok_or(NEEDS_BLOCK)?.negated();
    if is_sensitive(subject, &wanted) {
        return Err("the condition is sensitive, which `for_each` refuses");
    }
    let summary = format!("write `{}` only where `{}`", block.name(), excerpt(&wanted.text()));
    let change = |edits| Change::new(site.location(), String::new(), summary, edits);
    if !block.is_dynamic() {
        let (switch, iterator) = (Code::switch(wanted, Code::number(1)), bindings.unused_name(block.name()));
        let code = bindings.dynamic(block.name(), &switch, &iterator, &items_of(content));
        return Ok(change(body::replace(site.holder(), block.span(), &code)));
    }
    let for_each = block.body.attribute("for_each").ok_or("a `dynamic` block lacks `for_each`")?;
    let (collection, keeps_keys) = (Code::value_of(for_each), reads_key(content, &block.iterator()));
    let safety = match keeps_keys && !has_string_keys(subject.pass, &collection) {
        true => Safety::Safe.and_cost("if `for_each` was given a list, its indexes become strings and sort as such"),
        false => Safety::Safe,
    };
    let kept =
        filtered(collection, &block.iterator(), &wanted, keeps_keys).ok_or("it reads its iterator as a whole")?;
    Ok(Change { safety, ..change(body::replace_value(block, for_each, &kept.text())) })
}

/// Whether the code shows that `collection` is a map or a set of strings.
fn has_string_keys(pass: &Pass, collection: &Code) -> bool {
    let Some(expr) = collection.expr() else { return false };
    match (&expr.kind, expr.as_reference()) {
        (ExprKind::Object(_), _) => true,
        (ExprKind::For(each), _) => each.key.is_some(),
        (ExprKind::Call { name, .. }, _) => matches!(name.as_str(), "merge" | "tomap" | "zipmap"),
        (_, Some(("var", [name]))) => {
            let type_ = pass.home().declared(name.name().unwrap_or_default(), "type");
            ["map(", "object(", "set(string)"].iter().any(|kind| type_.starts_with(kind))
        }
        _ => false,
    }
}
