//! Guarantee 6, for sensitive values: none reaches a `for_each`, or a root's output that is not marked.

use std::collections::{BTreeMap, HashSet};

use super::difference::{self, Difference, Fault, Side};
use crate::engine::landed::Breach;
use crate::language::{Sensitivity, sensitivity_in};
use crate::model::{Address, Module, Reach};
use crate::references::{Home, with_locals};
use crate::rewrite::code::Code;
use crate::syntax::{Attribute, Expr, ExprKind};
use crate::text::seen_from;

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, landed } = difference;
    let Some(job) = landed.iter().find(|fix| !fix.codemod.is_refactoring()).map(|fix| fix.job) else {
        return Vec::new();
    };
    let known: HashSet<_> =
        old.code.iter().flat_map(|code| code.written.reads().map(|read| (&code.holder, read))).collect();
    let brings_mark = |code: &&difference::Code| {
        let is_new = code.written.reads().any(|read| !known.contains(&(&code.holder, read)))
            || code.attribute.value_text().contains("sensitive(");
        is_new && {
            let mut home = Home::new(job.context(new.snapshot), new.module);
            home.holder = new.module.definition(&code.holder);
            is_sensitive(&home, code.attribute)
        }
    };
    let flags = old.code.iter().chain(&new.code).filter(|code| code.attribute.name() == "sensitive");
    let by: Vec<_> = new.code.iter().filter(brings_mark).chain(flags).map(|code| code.holder.clone()).collect();
    if by.is_empty() {
        return Vec::new();
    }
    difference.added(|Side { snapshot, module, .. }| {
        let roots = snapshot.roots_of(&module.dir, Reach::Repository);
        let trees = roots.iter().flat_map(|root| snapshot.tree_of(root));
        let mut faults = Vec::new();
        for (dir, other) in BTreeMap::from_iter(trees.map(|other| (&other.dir, other))) {
            let place = Some(seen_from(&module.dir, dir)).filter(|path| !path.is_empty());
            let place = place.map(|path| format!(" in `{path}`")).unwrap_or_default();
            for (address, how) in exposed(&Home::new(job.context(snapshot), other), roots.contains(dir)) {
                let reason = format!("give {address}{place} a sensitive value {how}");
                faults.push(Fault { by: by.clone(), word: String::new(), reason });
            }
        }
        faults
    })
}

fn is_sensitive(home: &Home, attribute: &Attribute) -> bool {
    sensitivity_in(home, &Code::value_of(attribute)) == Sensitivity::Sensitive
}

/// The definitions that Terraform would refuse for a sensitive value, each with where that is.
fn exposed(home: &Home, is_root: bool) -> Vec<(Address, &'static str)> {
    let (module, mut found) = (home.module, Vec::new());
    for output in if is_root { module.definitions("output") } else { Vec::new() } {
        let is_marked = output.is_flagged("sensitive");
        let value = output.attribute("value").filter(|value| !is_marked && !has_part(module, value, unmarks));
        found.extend(
            value.filter(|it| is_sensitive(home, it)).map(|_| (output.address(), "without `sensitive = true`")),
        );
    }
    for definition in
        ["resource", "data", "module"].iter().flat_map(|kind| module.definitions_mentioning(kind, "for_each"))
    {
        // The values of a map may be sensitive.
        let for_each =
            definition.attribute("for_each").filter(|it| !has_part(module, it, |part| unmarks(part) || is_map(part)));
        found.extend(for_each.filter(|it| is_sensitive(home, it)).map(|_| (definition.address(), "in `for_each`")));
    }
    found
}

/// Whether `attribute`, or a local that it reads, has such a part.
fn has_part(module: &Module, attribute: &Attribute, is_such: impl Fn(&Expr) -> bool) -> bool {
    let mut has_it = false;
    for expr in attribute.expr().map(|expr| with_locals(module, expr)).unwrap_or_default() {
        expr.walk(&mut |part| has_it |= is_such(part));
    }
    has_it
}

fn unmarks(part: &Expr) -> bool {
    matches!(&part.kind, ExprKind::Call { name, .. } if name == "nonsensitive" || name == "issensitive")
}

fn is_map(part: &Expr) -> bool {
    matches!(&part.kind, ExprKind::Object(_)) || matches!(&part.kind, ExprKind::For(each) if each.key.is_some())
}
