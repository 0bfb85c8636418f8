//! Guarantee 6, for the values of variables: a default or a call's argument fits what its variable declares.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::calls::named;
use super::difference::{Difference, Fault, Side};
use crate::engine::landed::Breach;
use crate::eval::{Evaluator, Type};
use crate::model::{Address, Call, Context, Kind, Reach, Resource};
use crate::syntax::{Attribute, ExprKind};

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let changed = |is_wanted: &dyn Fn(Kind, &str) -> bool| {
        let code = old.code.iter().chain(&new.code).filter(|code| is_wanted(code.holder.kind(), code.attribute.name()));
        Vec::from_iter(BTreeSet::from_iter(code.map(|code| code.holder.clone())))
    };
    let variables = changed(&|kind, name| kind == Kind::Variable && ["type", "default", "nullable"].contains(&name));
    let retyped = changed(&|kind, name| kind == Kind::Variable && name == "type");
    let feeders = changed(&|kind, _| matches!(kind, Kind::Local | Kind::Module));
    let edited: HashSet<_> = old.code.iter().chain(&new.code).map(|it| (&*it.holder, it.attribute.name())).collect();
    let has_edited_local = feeders.iter().any(|it| it.kind() == Kind::Local);
    let may_differ = |call: &Address, argument: &Attribute| {
        [argument.name(), "source", "for_each", "count"].iter().any(|name| edited.contains(&(&**call, *name)))
            || has_edited_local && argument.value_text().contains("local")
    };
    difference.added(|side| {
        let own = Evaluator::certain(side.module, Context::empty());
        let mut faults: Vec<_> = variables.iter().flat_map(|address| default_faults(side, &own, address)).collect();
        let mut add = |calls: Vec<Call>, by: &[Address], is_wanted: &IsWanted| {
            for (call, argument, field) in lacking_arguments(side, &calls, is_wanted) {
                let call = named(call, difference.dir());
                let reason = format!("leave `{argument}` of {call} without `{field}`, which its type requires");
                faults.push(Fault { by: by.to_vec(), word: field, reason });
            }
        };
        if !feeders.is_empty() {
            add(side.snapshot.calls_from(difference.dir()), &feeders, &may_differ);
        }
        if !retyped.is_empty() {
            add(side.snapshot.calls_to(difference.dir(), Reach::Repository), &retyped, &|_, _| true);
        }
        faults
    })
}

fn default_faults(side: &Side, evaluator: &Evaluator, address: &Address) -> Vec<Fault> {
    let Some(variable) = side.module.definition(address) else { return Vec::new() };
    let Some(default) = variable.attribute("default") else { return Vec::new() };
    let is_null = default.expr().is_ok_and(|value| matches!(value.unwrapped().kind, ExprKind::Null));
    if is_null && variable.attribute("nullable").is_some_and(|flag| flag.value_text().trim_matches('"') == "false") {
        return vec![Fault::new(address, "", format!("give {address} both `nullable = false` and `default = null`"))];
    }
    let fault = |field: String| {
        Fault::new(
            address,
            &field,
            format!("leave the default of {address} without `{field}`, which its type requires"),
        )
    };
    lacking(&variable, evaluator, default).into_iter().map(fault).collect()
}

/// Of the call at an address, and one of its arguments.
type IsWanted<'a> = dyn Fn(&Address, &Attribute) -> bool + 'a;

/// Each call and argument, with a required attribute that it lacks.
fn lacking_arguments<'c, 's>(
    side: &Side<'s>,
    calls: &'c [Call<'s>],
    is_wanted: &IsWanted,
) -> Vec<(&'c Call<'s>, &'s str, String)> {
    let (mut found, mut variables) = (Vec::new(), HashMap::new());
    for calls in calls.chunk_by(Call::has_same_caller) {
        let evaluator = Evaluator::certain(calls[0].caller, Context::empty());
        for call in calls.iter().filter(|call| call.is_certain) {
            let (address, mut layers) = (call.block.address(), call.block.overrides.iter().chain([&call.block.block]));
            if !layers.any(|layer| layer.body.attributes().any(|argument| is_wanted(&address, argument))) {
                continue;
            }
            let Ok(callee) = side.snapshot.module(&call.callee) else { continue };
            let with_objects = || callee.definitions_mentioning("variable", "object");
            for variable in variables.entry(&callee.dir).or_insert_with(with_objects) {
                let Some(argument) = call.block.attribute(variable.name()).filter(|it| is_wanted(&address, it)) else {
                    continue;
                };
                let fields = lacking(variable, &evaluator, argument);
                found.extend(fields.into_iter().map(|field| (call, variable.name(), field)));
            }
        }
    }
    found
}

/// The attributes that `variable` requires, and that `value`, which is in the module of `evaluator`, is known to lack.
fn lacking(variable: &Resource, evaluator: &Evaluator, value: &Attribute) -> Vec<String> {
    let wanted = variable.attribute("type").filter(|wanted| wanted.value_text().contains("object"));
    let (Some(Ok(wanted)), Ok(value)) = (wanted.map(Attribute::expr), value.expr()) else { return Vec::new() };
    Type::of(wanted).missing_from(&evaluator.eval_next(value))
}
