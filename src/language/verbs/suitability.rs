//! Whether new code can stand where a pattern matched.

use std::collections::HashSet;

use crate::language::pattern::Written;
use crate::language::subject::Pass;
use crate::model::{Address, Declaration, Kind, Module};
use crate::prose::did_you_mean;
use crate::references::{self, Place, Role, address_of, can_be_listed};
use crate::rewrite::code::Code;
use crate::syntax::{Access, Expr, ExprKind};
use crate::text::Span;

pub enum Verdict {
    Suits,
    /// The match is what gives the new code its value, or a variable's check of itself, and so is meant to stay.
    Defines,
    /// Why it cannot go there.
    Unfit(String),
    /// It names something that the module lacks: what, and what to do.
    Unknown(String),
}

/// `whole` is the value, or the entry of a list of references, that holds `old`.
pub fn verdict(
    pass: &Pass,
    holder: &Declaration,
    place: &Place,
    whole: &Expr,
    old: &Code,
    new: &Written,
    is_variable: &dyn Fn(&str) -> bool,
) -> Verdict {
    let (module, name) = (pass.module, place.attribute.name());
    let [before, after] = [old, &new.code].map(|code| reads(code, is_variable));
    if holder.address.kind() == Kind::Variable && before.contains(&holder.address) && !after.contains(&holder.address) {
        return Verdict::Defines;
    }
    let fresh: Vec<_> = after.into_iter().filter(|address| !before.contains(address)).collect();
    if let Some(advice) = fresh.iter().find_map(|address| undeclared(module, address, "a string needs quotes")) {
        return Verdict::Unknown(advice);
    }
    if leads_to(module, &fresh, &holder.address, |kind| kind == Kind::Local) && holder.local.is_some() {
        return Verdict::Defines;
    }
    // Terraform orders the inputs and outputs of a call one by one, so a way through one need not be a cycle.
    if leads_to(module, &fresh, &holder.address, |kind| kind != Kind::Module) {
        return Verdict::Unfit(format!("`{}` depends on {} itself", new.code.text(), holder.address));
    }
    if place.role == Role::Dependency {
        let file = &place.attribute.file;
        let [start, end] = [Span::new(whole.span.start, new.span.start), Span::new(new.span.end, whole.span.end)];
        let entry = Code::written(format!("{}{}{}", file.text(start), new.text, file.text(end)));
        if !entry.expr().is_some_and(|entry| can_be_listed(name, entry)) {
            return Verdict::Unfit(format!("`{name}` cannot list `{}`", entry.text()));
        }
    }
    if takes_only_constants(holder.block.kind(), place.block.kind(), name)
        && is_constant(whole)
        && !new.code.expr().is_some_and(is_constant)
    {
        return Verdict::Unfit(format!("`{name}` takes only a constant"));
    }
    Verdict::Suits
}

/// What `code` refers to. A name that is no address is given as it is.
fn reads(code: &Code, is_variable: &dyn Fn(&str) -> bool) -> Vec<Address> {
    let references = code.expr().map(Expr::free_references).unwrap_or_default();
    let address = |(root, steps): (&str, &[Access])| match address_of(root, steps.iter().map(Access::name)) {
        Some((address, _)) => address,
        None => Address::new(Kind::Other, "", root),
    };
    references.into_iter().filter_map(Expr::as_reference).filter(|(root, _)| !is_variable(root)).map(address).collect()
}

/// What to say if `module` lacks `address`. `if_text` is the advice where that looks like a string that lost its quotes.
pub fn undeclared(module: &Module, address: &Address, if_text: &str) -> Option<String> {
    if address.kind() == Kind::Other || !module.declarations(address).is_empty() {
        return None;
    }
    let known: Vec<_> = module.all_declarations().map(|declaration| declaration.address).collect();
    let hint = match did_you_mean(address, known.iter().map(|known| &**known)) {
        near if !near.is_empty() => near,
        _ if address.kind() == Kind::Resource && !address.type_name().contains('_') => {
            format!("; {if_text}")
        }
        _ => "; declare it, and run again".to_owned(),
    };
    Some(format!("this module declares no `{address}`{hint}"))
}

/// Whether one of `starts` is `end` or reads it, through declarations of the kinds that `passes` allows.
fn leads_to(module: &Module, starts: &[Address], end: &Address, passes: impl Fn(Kind) -> bool) -> bool {
    let (mut pending, mut seen) = (starts.to_vec(), HashSet::new());
    while let Some(address) = pending.pop() {
        if address == *end {
            return true;
        }
        if passes(address.kind()) && seen.insert(address.clone()) {
            pending.extend(references::Written::in_declarations(module.declarations(&address), ".").reads());
        }
    }
    false
}

/// Whether Terraform reads `name`, in `block` of a top-level block of kind `top`, before it can evaluate anything.
pub fn takes_only_constants(top: &str, block: &str, name: &str) -> bool {
    top == "terraform"
        || match (top, block, name) {
            ("variable", "variable", _) | (_, "lifecycle", "prevent_destroy" | "create_before_destroy" | "destroy") => {
                true
            }
            ("module", "module", name) => matches!(name, "source" | "version"),
            ("provider", "provider", name) => matches!(name, "alias" | "version"),
            ("output", "output", name) => name != "value" && name != "depends_on",
            _ => false,
        }
}

pub fn is_constant(expr: &Expr) -> bool {
    let mut has_call = false;
    expr.walk(&mut |part| has_call |= matches!(part.kind, ExprKind::Call { .. }));
    !has_call && expr.free_references().is_empty()
}
