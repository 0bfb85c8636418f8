//! Guarantees 6 and 8, for the arguments that Terraform itself reads in a resource or a call.

use super::difference::{Difference, Fault, Side};
use crate::engine::landed::Breach;
use crate::model::{Address, Kind, Resource, local_dir};
use crate::references::can_be_listed;
use crate::syntax::{Attribute, Expr, ExprKind};

pub fn check(difference: &Difference) -> Vec<Breach> {
    difference.added(faults)
}

fn faults(side: &Side) -> Vec<Fault> {
    let mut faults = Vec::new();
    for it in side.declarations.iter().filter(|it| is_repeatable(&it.address)) {
        let definition = Resource::new(it.block);
        let mut add =
            |word, what: &str| faults.push(Fault::new(&it.address, word, format!("give {} {what}", it.address)));
        if ["count", "for_each"].iter().all(|name| definition.attribute(name).is_some()) {
            add("for_each", "both `count` and `for_each`");
        }
        let source = definition.attribute("source").filter(|_| it.address.kind() == Kind::Module);
        if let Some(dir) = source.and_then(|source| local_dir(&side.module.dir, &source.string()?)) {
            if definition.attribute("version").is_some() {
                add("version", "a `version`, which only a module from a registry takes");
            }
            if !side.snapshot.module(&dir).is_ok_and(|callee| !callee.files.is_empty()) {
                add("source", "a `source` that names no module which can be read");
            }
        }
    }
    for code in &side.code {
        let is_own_for_each = || {
            let own = side.module.definition(&code.holder).and_then(|definition| definition.attribute("for_each"));
            is_repeatable(&code.holder) && own.is_some_and(|own| std::ptr::eq(own, code.attribute))
        };
        let what = match code.attribute.name() {
            "for_each" if is_no_collection(code.attribute) && is_own_for_each() => {
                "a `for_each` that is neither a map nor a set".to_owned()
            }
            name @ ("depends_on" | "replace_triggered_by")
                if code.holder.kind() != Kind::Local
                    && let Some(entry) = unlisted(code.attribute) =>
            {
                format!("`{}` in `{name}`, which cannot list it", code.attribute.file.text(entry.span))
            }
            _ => continue,
        };
        faults.push(Fault::new(&code.holder, code.attribute.name(), format!("give {} {what}", code.holder)));
    }
    faults
}

/// An `import` is not among these, and takes a list for its `for_each`.
fn is_repeatable(address: &Address) -> bool {
    address.kind().is_typed() || address.kind() == Kind::Module
}

fn is_no_collection(for_each: &Attribute) -> bool {
    for_each.expr().is_ok_and(|value| match &value.unwrapped().kind {
        ExprKind::For(each) => each.key.is_none(),
        ExprKind::Tuple(_) | ExprKind::String(_) | ExprKind::Number(_) | ExprKind::Bool(_) | ExprKind::Null => true,
        _ => false,
    })
}

/// An entry that `list` cannot have. Terraform still reads the quoted ones that 0.11 wrote.
fn unlisted(list: &Attribute) -> Option<&Expr> {
    let ExprKind::Tuple(entries) = &list.expr().ok()?.kind else { return None };
    entries.iter().find(|entry| entry.as_str().is_none() && !can_be_listed(list.name(), entry))
}
