//! Guarantee 6, for the values of variables: a default or a call's argument fits what its variable declares.

use std::collections::BTreeSet;

use super::calls::named;
use super::difference::{Difference, Fault, Side};
use crate::engine::landed::Breach;
use crate::eval::{Evaluator, Scope, Type};
use crate::model::{Address, Call, Context, Kind, Module, Reach, Resource};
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
    difference.added(|side| {
        let mut faults: Vec<_> = variables.iter().flat_map(|address| default_faults(side, address)).collect();
        let mut add = |calls: Vec<Call>, by: &[Address]| {
            for call in calls.iter().filter(|call| call.is_certain) {
                for (argument, field) in lacking_arguments(side, call) {
                    let call = named(call, difference.dir());
                    let reason = format!("leave `{argument}` of {call} without `{field}`, which its type requires");
                    faults.push(Fault { by: by.to_vec(), word: field, reason });
                }
            }
        };
        if !feeders.is_empty() {
            add(side.snapshot.calls_from(difference.dir()), &feeders);
        }
        if !retyped.is_empty() {
            add(side.snapshot.calls_to(difference.dir(), Reach::Repository), &retyped);
        }
        faults
    })
}

fn default_faults(side: &Side, address: &Address) -> Vec<Fault> {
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
    lacking(&variable, side.module, default).into_iter().map(fault).collect()
}

/// Each argument, with a required attribute that it lacks.
fn lacking_arguments(side: &Side, call: &Call) -> Vec<(String, String)> {
    let Ok(callee) = side.snapshot.module(&call.callee) else { return Vec::new() };
    let mut found = Vec::new();
    for variable in callee.definitions_mentioning("variable", "object") {
        let Some(argument) = call.block.attribute(variable.name()) else { continue };
        let fields = lacking(&variable, call.caller, argument);
        found.extend(fields.into_iter().map(|field| (variable.name().to_owned(), field)));
    }
    found
}

/// The attributes that `variable` requires, and that `value`, which is written in `module`, is known to lack.
fn lacking(variable: &Resource, module: &Module, value: &Attribute) -> Vec<String> {
    let wanted = variable.attribute("type").filter(|wanted| wanted.value_text().contains("object"));
    let (Some(Ok(wanted)), Ok(value)) = (wanted.map(Attribute::expr), value.expr()) else { return Vec::new() };
    let value = Evaluator::certain(module, Context::empty()).eval(value, &Scope::default());
    Type::of(wanted).missing_from(&value)
}
