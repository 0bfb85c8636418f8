//! Reads of `id` that are there to notice a replacement. A plan that replaces a resource leaves its `id` unknown, but
//! not an argument that holds the same value.

use super::origins::Origins;
use super::subject::Subject;
use crate::model::{Module, Resource, Snapshot};
use crate::references::{Lineage, with_locals};
use crate::syntax::{Attribute, Block, Expr};
use crate::text::Location;

/// Whether a read of `from` notices a replacement that one of `to` would miss.
pub fn would_miss_replacement(subject: &Subject, from: &[String], to: &[String]) -> bool {
    let is_argument = || subject.schema().is_some_and(|schema| schema.field_at(to).is_some_and(|to| !to.read_only));
    from == ["id"] && subject.resource.block.kind() == "resource" && is_argument()
}

/// A trigger that the subject's `id` reaches. `reads` are the places that read it.
pub fn reached(subject: &Subject, reads: &[Location]) -> Option<Location> {
    let (context, home) = (subject.pass.context, subject.pass.module);
    let id = format!("{}.id", subject.resource.type_name());
    modules_around(context.snapshot, home).into_iter().find_map(|module| {
        let holder = |at: &Location| {
            module.file(&at.file.path)?.body().enclosing(at.span.start).last()?.as_attribute()?.expr().ok()
        };
        let holds_read = |part: &Expr| reads.iter().filter_map(holder).any(|holder| std::ptr::eq(part, holder));
        // Reads are not followed into other modules once they are a plain value, so there it is traced back.
        let is_passed_id = |reference: &Expr| {
            let origins = Origins::of_expr(context, module, reference);
            origins.names.contains(&id) && origins.include(home, &subject.address)
        };
        let gives_id = |part: &Expr| holds_read(part) || part.free_references().into_iter().any(is_passed_id);
        let is_reached = |trigger: &&Attribute| {
            trigger.expr().is_ok_and(|value| with_locals(module, value).into_iter().any(gives_id))
        };
        module.blocks("resource").flat_map(triggers_of).find(is_reached).map(Attribute::location)
    })
}

/// The arguments whose job is to act when their value changes.
fn triggers_of(resource: &Block) -> impl Iterator<Item = &Attribute> {
    let input = (resource.label(0) == "terraform_data").then_some("input");
    ["triggers_replace", "triggers", "keepers"]
        .into_iter()
        .chain(input)
        .filter_map(|name| resource.body.attribute(name))
}

/// `home`, its callers, and all that those call.
fn modules_around<'s>(snapshot: &'s Snapshot, home: &'s Module) -> Vec<&'s Module> {
    let mut all: Vec<_> = [home].into_iter().chain(Lineage::of(snapshot, home).callers()).collect();
    let mut next = 0;
    while let Some(&caller) = all.get(next) {
        for block in caller.blocks("module") {
            let call = snapshot.certain_call(&caller.dir, &Resource::new(block).address());
            let callee = call.and_then(|call| snapshot.module(&call.callee).ok());
            all.extend(callee.filter(|callee| all.iter().all(|known| known.dir != callee.dir)));
        }
        next += 1;
    }
    all
}
