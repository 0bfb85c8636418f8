//! Guarantee 6, for the instances of what is repeated: one that is read by its number or its name exists.

use super::difference::{Difference, Fault, Side};
use crate::engine::landed::Breach;
use crate::eval::{Evaluator, Scope, Value};
use crate::model::{Address, Context, Kind, Module};
use crate::references::{Form, Reference, Role, Written};
use crate::syntax::{ExprKind, Item};

pub fn check(difference: &Difference) -> Vec<Breach> {
    let counts = difference.new.code.iter().filter(|code| code.attribute.name() == "count");
    let counted: Vec<_> = counts.map(|code| &code.holder).collect();
    let mut breaches = difference.added(|side| counted.iter().flat_map(|it| past_the_end(side.module, it)).collect());
    for code in &difference.new.code {
        for reference in &code.written.references {
            let Some((address, key)) = dotted_key(reference) else { continue };
            let Some(why) = doubt(&difference.new, &address, key) else { continue };
            // A call that is new may be an old one, renamed.
            let old = difference.old.module;
            let is_same = |other: &Reference| dotted_key(other).is_some_and(|other| other == (address.clone(), key));
            if old.definition(&address).is_some() && !reads_of(old, &address).iter().any(is_same) {
                let reason = format!("make {} read `{address}.{key}` {why}", code.holder);
                breaches.push(difference.breach(&[&code.holder], &address, reason));
            }
        }
    }
    breaches
}

fn reads_of(module: &Module, address: &Address) -> Vec<Reference> {
    let mut reads = Written::in_blocks(module.blocks_of_files_mentioning(address.name()), address.name()).references;
    reads.retain(|read| read.role == Role::Value && read.target().is_some_and(|target| target.address == *address));
    reads
}

/// The reads of `address` whose literal index its literal `count` does not reach.
fn past_the_end(module: &Module, address: &Address) -> Vec<Fault> {
    let count = module.definition(address).and_then(|definition| definition.attribute("count")?.expr().ok());
    let Some(&ExprKind::Number(count)) = count.map(|count| &count.unwrapped().kind) else { return Vec::new() };
    let fault = |read: &Reference| {
        let hop = read.target()?.rest.first()?;
        let index = hop.index()?;
        (index as f64 >= count && !is_guarded(module, read, address)).then(|| {
            Fault::new(address, "count", format!("leave a read of `{address}[{index}]`, which `count` does not reach"))
        })
    };
    reads_of(module, address).iter().filter_map(fault).collect()
}

/// Whether `read` is inside `try` or `can`, or behind a condition that asks about `address`.
fn is_guarded(module: &Module, read: &Reference, address: &Address) -> bool {
    let (at, mut is_guarded) = (read.location(), false);
    let around = module.file(&at.file.path).into_iter().flat_map(|file| file.body().enclosing(at.span.start));
    for expr in around.filter_map(Item::as_attribute).filter_map(|attribute| attribute.expr().ok()) {
        expr.walk(&mut |part| {
            is_guarded |= part.span.contains(at.span)
                && match &part.kind {
                    ExprKind::Call { name, .. } => name == "try" || name == "can",
                    ExprKind::Conditional(parts) => {
                        !parts[0].span.contains(at.span) && at.file.text(parts[0].span).contains(&**address)
                    }
                    _ => false,
                };
        });
    }
    is_guarded
}

/// The call and the name in `module.call.name`.
fn dotted_key(reference: &Reference) -> Option<(Address, &str)> {
    let target = reference.target().filter(|it| it.address.kind() == Kind::Module && reference.role == Role::Value)?;
    let key = target.rest.first().filter(|hop| hop.form == Form::Dot)?.name.as_deref()?;
    Some((target.address, key))
}

/// Why `key` cannot be taken for an instance of the call at `address`, if that has `for_each`.
fn doubt(side: &Side, address: &Address, key: &str) -> Option<&'static str> {
    const NEEDS_INDEX: &str = "without the index that it needs";
    let for_each = side.module.definition(address)?.attribute("for_each")?.expr().ok()?;
    match Evaluator::certain(side.module, Context::empty()).eval(for_each, &Scope::default()) {
        Value::Map(fields) => return (!fields.contains_key(key)).then_some(NEEDS_INDEX),
        Value::Set(keys) if keys.iter().all(|key| matches!(key, Value::String(_))) => {
            return (!keys.contains(&key.into())).then_some(NEEDS_INDEX);
        }
        _ => {}
    }
    let call = side.snapshot.certain_call(&side.module.dir, address);
    match call.and_then(|call| side.snapshot.module(&call.callee).ok()) {
        Some(callee) => callee.definition(&Address::new(Kind::Output, "", key)).map(|_| NEEDS_INDEX),
        None => Some("though the call has `for_each`, which may have no such key; write the key in brackets"),
    }
}
