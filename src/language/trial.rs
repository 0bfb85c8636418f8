//! Works out the code that an edited value reaches, with the repository's inputs, to see whether the edit makes it fail.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::carriers::{self, Use, first_use};
use super::subject::Subject;
use crate::eval::{self, Evaluator, Value, Variables};
use crate::model::{Address, Context, Reach};
use crate::references::{Place, Role, Scope, walk};
use crate::syntax::ExprKind;
use crate::text::{Edit, Location};

/// The calls that lead to a module, each by its caller's directory, and the module's own directory.
type Way<'m> = (Vec<(&'m Path, Address)>, &'m Path);

/// The cost of `edits`, which change the value at `path`, if something fails that did not.
pub fn cost(subject: &Subject, path: &[String], edits: &[Edit]) -> Option<String> {
    // What a provider makes of an argument is not known.
    (!matches!(subject.resource.block.kind(), "resource" | "data")).then_some(())?;
    let before = subject.pass.context;
    let mut reached: BTreeMap<Way, BTreeSet<Address>> = BTreeMap::new();
    first_use(before.snapshot, carriers::of(subject, &path[..1]), |it| {
        if may_fail(it) {
            let calls = it.route().iter().map(|call| (&*call.caller.dir, call.block.address())).collect();
            reached.entry((calls, &it.module().dir)).or_default().insert(it.holder.address.clone());
        }
        false
    });
    let file = &edits.first().filter(|_| !reached.is_empty())?.file;
    let snapshot = before.snapshot.with([file.splice(edits.iter().filter(|edit| edit.file.path == file.path)).0]);
    reached.iter().find_map(|(way, holders)| {
        // What all callers of a module pass takes long to work out, and only an edited default needs it.
        let top = way.0.first().map_or(way.1, |(dir, _)| dir);
        let is_given =
            subject.resource.block.kind() == "variable" || before.snapshot.calls_to(top, Reach::Scanned).is_empty();
        let variables = if is_given { Variables::Given } else { Variables::Unknown };
        let after =
            failures(Context { snapshot: &snapshot, ..before }, variables, way, holders).filter(|it| !it.is_empty())?;
        let earlier = failures(before, variables, way, holders)?;
        let (_, (at, why)) = after.into_iter().find(|(place, _)| !earlier.contains_key(place))?;
        Some(format!("{} may then fail, as {why}", subject.place(&at)))
    })
}

/// False where the value is only handed on, as tags mostly are.
fn may_fail(it: &Use) -> bool {
    match &it.part.kind {
        _ if ["count", "for_each", "condition"].contains(&it.attribute.name()) => true,
        ExprKind::Call { name, .. } if ["merge", "try", "can", "length"].contains(&name.as_str()) => false,
        ExprKind::Traversal(..) if it.part.as_reference().is_some_and(|(_, steps)| steps.len() < 2) => false,
        ExprKind::Call { .. }
        | ExprKind::Traversal(..)
        | ExprKind::For(_)
        | ExprKind::Template(_)
        | ExprKind::Binary(..) => it.carries(it.part),
        _ => false,
    }
}

/// By declaration and argument: where it fails, and why.
type Failures = BTreeMap<(Address, String), (Location, &'static str)>;

fn failures(
    context: Context,
    variables: Variables,
    (calls, dir): &Way,
    holders: &BTreeSet<Address>,
) -> Option<Failures> {
    let mut modules = calls.iter().map(|(dir, _)| dir).chain([dir]).map(|dir| context.snapshot.module(dir).ok());
    let mut module = modules.next()??;
    let mut evaluator = Evaluator::new(module, context, variables);
    for (_, address) in calls {
        let call = module.definition(address)?;
        module = modules.next()??;
        evaluator = evaluator.entering(call, module);
    }
    let mut failures = Failures::new();
    for holder in holders.iter().filter_map(|address| module.declarations(address).pop()) {
        let definition = module.definition(&holder.address).filter(|_| holder.local.is_none());
        let repeater = definition.as_ref().and_then(|it| it.repetition());
        let is_idle = repeater.map(|it| evaluator.attribute(it, &eval::Scope::default()));
        let is_idle = is_idle.is_some_and(|it| it == Value::Number(0.0) || it.most_elements() == Ok(0));
        let instances = definition.map_or_else(|| vec![eval::Scope::default()], |it| evaluator.instances(&it));
        walk(&holder, &mut Scope::default(), &mut |Place { attribute, role, .. }, scope: &mut Scope<()>| {
            // A `dynamic` block may make nothing.
            let is_certain = scope.bindings().all(|(name, _)| ["each", "count"].contains(&name));
            let name = attribute.name();
            if is_idle || !is_certain || name == "error_message" || !matches!(role, Role::Value | Role::Collection) {
                return;
            }
            let why = instances.iter().find_map(|instance| match evaluator.attribute(attribute, instance) {
                Value::Null if role == Role::Collection => Some("`for_each` is null"),
                Value::Bool(false) if name == "condition" && holder.local.is_none() => Some("its condition is false"),
                value => value.alternatives().iter().find_map(|it| match it {
                    Value::Error(why) => Some(*why),
                    _ => None,
                }),
            });
            failures.extend(why.map(|why| ((holder.address.clone(), name.to_owned()), (attribute.location(), why))));
        });
    }
    Some(failures)
}
