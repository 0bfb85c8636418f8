//! Guarantee 6, for the references that resolve and that Terraform refuses where they stand.

use std::collections::HashSet;

use super::difference::{Code, Difference, Fault, Side};
use crate::engine::landed::Breach;
use crate::model::{Address, Kind, Module};
use crate::references::{Form, Hop, Reference, Role, Scope, Written};
use crate::syntax::{Block, Item};

const CHECKS: [&str; 4] = ["precondition", "postcondition", "assert", "validation"];

pub fn check(difference: &Difference) -> Vec<Breach> {
    let changed = difference.old.code.iter().chain(&difference.new.code);
    let flags = changed.filter(|code| {
        code.attribute.name() == "ephemeral" && matches!(code.holder.kind(), Kind::Variable | Kind::Output)
    });
    let flagged: Vec<_> = flags.map(|code| code.holder.clone()).collect();
    difference.added(|side| {
        // A flag bears on the reads that stay as they are, too.
        let all = (!flagged.is_empty()).then(|| Code::all_in(side.module));
        let mut faults: Vec<_> =
            all.as_ref().unwrap_or(&side.code).iter().flat_map(|code| faults(side, code)).collect();
        faults.iter_mut().for_each(|fault| fault.by.extend_from_slice(&flagged));
        faults
    })
}

fn faults(side: &Side, code: &Code) -> Vec<Fault> {
    let Code { holder, attribute, written } = code;
    let is_constant_condition =
        attribute.name() == "condition" && attribute.expr().is_ok_and(|expr| expr.free_references().is_empty());
    let file =
        side.module.file(&attribute.file.path).filter(|_| is_constant_condition || !written.references.is_empty());
    let Some(file) = file else { return Vec::new() };
    let blocks: Vec<_> = file.body().enclosing(attribute.value.start).filter_map(Item::as_block).collect();
    if is_constant_condition && blocks.last().is_some_and(|block| CHECKS.contains(&block.kind())) {
        let reason = format!("leave a condition of {holder} that reads nothing, which Terraform refuses");
        return vec![Fault::new(holder, "condition", reason)];
    }
    let fault = |reference: &Reference| {
        let root = reference.hops[0].name.as_deref()?;
        let (text, why) = (reference.location().text().into_owned(), objection(side, code, &blocks, root, reference)?);
        Some(Fault::new(holder, &text, format!("make {holder} read `{text}` {why}")))
    };
    written.references.iter().filter(|reference| reference.role == Role::Value).filter_map(fault).collect()
}

/// `blocks` are those around the code, from the top-level one.
fn objection(side: &Side, code: &Code, blocks: &[&Block], root: &str, reference: &Reference) -> Option<&'static str> {
    let is_in = |kinds: &[&str]| blocks.iter().any(|block| kinds.contains(&block.kind()));
    let runs_on_destroy = |block: &&Block| block.kind() == "provisioner" && block.runs_on_destroy();
    // The resource's own connection serves each provisioner that has none.
    let is_for_destroy = || match blocks {
        [top, inner, ..] if inner.kind() == "connection" => top.body.blocks().any(|block| runs_on_destroy(&block)),
        _ => blocks.iter().any(runs_on_destroy),
    };
    let is_each_value = root == "each" && reference.hops.get(1).is_some_and(|hop| hop.name.as_deref() == Some("value"));
    match root {
        "self" if !is_in(&["provisioner", "connection", "postcondition", "action_trigger"]) => {
            Some("outside a provisioner, a connection or a postcondition")
        }
        "module" if has_two_literal_keys(reference) => {
            Some("with an output's name in brackets, where Terraform takes it only after a dot")
        }
        "each" | "count" if blocks.len() == 1 && blocks[0].kind() != "locals" && is_repeater(code) => {
            Some("in the argument that gives it its value")
        }
        _ if (is_each_value || !["self", "count", "each", "path", "terraform"].contains(&root))
            && is_for_destroy()
            && !side.module.requirements().needs_legacy_syntax() =>
        {
            Some("for a provisioner that runs on destroy, which may read only `self`, `count.index` and `each.key`")
        }
        _ if is_ephemeral(side, &reference.target()?.address) && is_kept(side, code, blocks) => {
            Some("where its value is stored, though it is ephemeral")
        }
        _ => None,
    }
}

fn has_two_literal_keys(reference: &Reference) -> bool {
    let is_literal = |hop: &Hop| hop.form == Form::Key || hop.index().is_some();
    matches!(&reference.hops[..], [_, _, instance, output, ..] if is_literal(instance) && is_literal(output))
}

fn is_repeater(code: &Code) -> bool {
    matches!(code.attribute.name(), "count" | "for_each")
}

/// Whether the value goes into the plan. The name of a write-only argument or block has `_wo` by convention.
fn is_kept(side: &Side, code: &Code, blocks: &[&Block]) -> bool {
    let mut names = blocks.iter().skip(1).map(|block| block.name()).chain([code.attribute.name()]);
    let name = code.attribute.name();
    let is_stored = match code.holder.kind() {
        Kind::Resource | Kind::Data => !names
            .any(|name| name.ends_with("_wo") || ["provisioner", "connection", "lifecycle", "store"].contains(&name)),
        Kind::Output => name == "value" && !is_flagged(side.module, &code.holder),
        Kind::Module => {
            let call = side.snapshot.certain_call(&side.module.dir, &code.holder);
            let callee = call.and_then(|call| side.snapshot.module(&call.callee).ok());
            is_repeater(code)
                || callee.is_some_and(|callee| !is_flagged(callee, &Address::new(Kind::Variable, "", name)))
        }
        _ => false,
    };
    is_stored && !code.attribute.value_text().contains("ephemeralasnull")
}

fn is_flagged(module: &Module, address: &Address) -> bool {
    module.definition(address).is_some_and(|it| it.is_flagged("ephemeral"))
}

/// Whether `address` is ephemeral, or is a local that is made from something that is.
fn is_ephemeral(side: &Side, address: &Address) -> bool {
    let (module, mut left, mut seen) = (side.module, vec![address.clone()], HashSet::new());
    while let Some(address) = left.pop() {
        match address.kind() {
            Kind::Ephemeral => return true,
            Kind::Variable if is_flagged(module, &address) => return true,
            Kind::Local if module.files_mentioning("ephemeral").next().is_some() && seen.insert(address.clone()) => {
                let mut written = Written::default();
                for local in module.declarations(&address).iter().filter_map(|declaration| declaration.local) {
                    if !local.value_text().contains("ephemeralasnull") {
                        written.add(local, Role::Value, &Scope::default());
                    }
                }
                left.extend(written.reads());
            }
            _ => {}
        }
    }
    false
}
