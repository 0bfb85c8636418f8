//! Reads of `id` that are there to notice a replacement. A plan that replaces a resource leaves its `id` unknown, but
//! not an argument that holds the same value.

use std::collections::HashSet;

use super::subject::Subject;
use crate::model::{Kind, Module, Resource, Snapshot};
use crate::references::{Home, Lineage, Source, address_of};
use crate::syntax::{Access, Attribute, Body, Expr};
use crate::text::Location;

/// Whether a read of `from` notices a replacement that one of `to` would miss.
pub fn would_miss_replacement(subject: &Subject, from: &[String], to: &[String]) -> bool {
    let is_argument = || subject.schema().is_some_and(|schema| schema.field_at(to).is_some_and(|to| !to.read_only));
    from == ["id"] && subject.resource.block.kind() == "resource" && is_argument()
}

/// Types, each with the argument that names an object in which the cloud keeps it, so that it goes with that object.
/// Other readers that are no longer replaced, such as a snapshot or a log group, outlive the object and lose nothing.
const ATTACHMENTS: [(&str, &str); 2] =
    [("aws_db_instance_role_association", "db_instance_identifier"), ("aws_db_proxy_target", "db_instance_identifier")];

/// What it costs if `reads` of the subject's `id` become reads of `to`. `watches` are those in a `replace_triggered_by`.
pub fn cost(subject: &Subject, to: &[String], reads: &[Location], watches: &[Location]) -> Option<String> {
    let is_generated = || subject.schema().is_some_and(|schema| schema.field_at(to).is_some_and(|to| to.computed));
    // What the provider makes up is as unknown as the `id`.
    if subject.resource.items(&to[0]).is_empty() && is_generated() {
        return None;
    }
    let (holder, trigger) = reached(subject, reads, watches)?;
    let place = subject.place(&trigger.location());
    let loss = match ATTACHMENTS.contains(&(holder.type_name(), trigger.name())) {
        true => format!("replaces {} at {place}, which the cloud deletes with it,", holder.address()),
        false => format!("fires the trigger at {place}"),
    };
    Some(format!(
        "replacing {} no longer {loss} unless `{}` changes; to keep that, add its `id` to a `replace_triggered_by` there",
        subject.address,
        to.join(".")
    ))
}

/// A trigger that one of `reads` reaches, in a definition that has none of `watches`.
fn reached<'m>(
    subject: &Subject<'_, 'm>,
    reads: &[Location],
    watches: &[Location],
) -> Option<(Resource<'m>, &'m Attribute)> {
    let (context, mut seen) = (subject.pass.context, HashSet::new());
    modules_around(context.snapshot, subject.pass.module).into_iter().find_map(|module| {
        let top = Home::new(context, module);
        let unseen_calls = module.definitions("module").into_iter().filter(|call| top.callee(call.name()).is_none());
        module.definitions("resource").into_iter().chain(unseen_calls).find_map(|holder| {
            let (triggers, home) = (triggers_of(&holder), top.within(holder.clone()));
            if triggers.iter().any(|trigger| holds_any(trigger, watches)) {
                return None;
            }
            Some((holder, triggers.into_iter().find(|trigger| depends_on(home.source(trigger), reads, &mut seen))?))
        })
    })
}

/// The arguments that have to act when their value is unknown.
fn triggers_of<'m>(holder: &Resource<'m>) -> Vec<&'m Attribute> {
    let input = ["terraform_data", "aws_lambda_invocation"].contains(&holder.type_name()).then_some("input");
    let attached = ATTACHMENTS.iter().filter(|(type_name, _)| *type_name == holder.type_name()).map(|(_, name)| *name);
    let arguments = ["triggers_replace", "triggers", "keepers"].into_iter().chain(input).chain(attached);
    let lifecycles = holder.items("lifecycle").into_iter().filter_map(|item| item.as_block());
    let watched = lifecycles.filter_map(|lifecycle| lifecycle.body.attribute("replace_triggered_by"));
    arguments.filter_map(|name| holder.attribute(name)).chain(watched).collect()
}

fn holds_any(value: &Attribute, places: &[Location]) -> bool {
    places.iter().any(|place| place.file.path == value.file.path && value.span().contains(place.span))
}

/// Whether the value of `trigger` depends on one of `reads`. `seen` holds the values that are known not to.
fn depends_on(trigger: Source, reads: &[Location], seen: &mut HashSet<*const Attribute>) -> bool {
    let mut pending = vec![trigger];
    while let Some(source) = pending.pop() {
        let value = source.attribute;
        if holds_any(value, reads) {
            return true;
        }
        let references = source.expr().filter(|_| seen.insert(value)).into_iter().flat_map(Expr::free_references);
        let references = references.filter_map(Expr::as_reference);
        pending.extend(references.filter_map(|(root, steps)| sources(&source.home, root, steps)).flatten());
    }
    false
}

/// The code whose change may change what a reference gives.
fn sources<'m>(home: &Home<'m>, root: &str, steps: &[Access]) -> Option<Vec<Source<'m>>> {
    let (address, used) = address_of(root, steps.iter().map(Access::name))?;
    let wanted = |is_repeated: bool| steps.get(used + usize::from(is_repeated)).and_then(Access::name);
    Some(match address.kind() {
        Kind::Other if &*address == "each.value" => vec![home.argument("for_each")?],
        Kind::Local => home.local(address.name()),
        Kind::Variable => home.calls().iter().filter_map(|call| call.argument(address.name())).collect(),
        Kind::Module if let Some(callee) = home.callee(address.name()) => callee.outputs(wanted(callee.is_repeated)),
        _ => {
            let definition = home.module.definition(&address)?;
            let arguments = arguments_behind(&definition, wanted(definition.repetition().is_some()));
            let inside = home.within(definition);
            arguments.into_iter().map(|argument| inside.source(argument)).collect()
        }
    })
}

/// The arguments whose change may change the attribute `wanted`, or else any attribute.
fn arguments_behind<'m>(definition: &Resource<'m>, wanted: Option<&str>) -> Vec<&'m Attribute> {
    match wanted.map(|name| (name, definition.attribute(name))) {
        Some((_, Some(written))) => vec![written],
        // An update leaves what names the object as it is.
        Some((name, None)) if matches!(name.rsplit('_').next(), Some("id" | "arn")) => Vec::new(),
        _ => definition.layers().flat_map(|block| arguments_in(&block.body)).collect(),
    }
}

fn arguments_in(body: &Body) -> Vec<&Attribute> {
    let nested = body.blocks().filter(|block| !["lifecycle", "provisioner", "connection"].contains(&block.kind()));
    let own = body.attributes().filter(|attribute| attribute.name() != "depends_on");
    own.chain(nested.flat_map(|block| arguments_in(&block.body))).collect()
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
