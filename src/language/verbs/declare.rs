//! Gives the module that a call names a variable. The steps that pass it a value are a part of the same change.

use super::{Observed, applies_to_all, decline};
use crate::language::step::{Declare, Step};
use crate::language::subject::{Change, Observation, Pass, Subject};
use crate::language::sweep::{Run, merged};
use crate::model::{Address, Context, Kind};
use crate::references::launched::{AddedCode, LaunchedInputs, Surveys};
use crate::rewrite::top_level;
use crate::syntax::Attribute;
use crate::text::{Edit, seen_from};

pub fn declare(subject: &Subject, step: &Step, declare: &Declare, run: Run) -> Observed {
    let (Pass { module, context, upgrade, .. }, name) = (subject.pass, &step.path[0]);
    let (at, message) = (subject.resource.block.header(), format!("its module has no variable `{name}`"));
    let rest = |subject: &Subject| declare.steps.iter().flat_map(|step| run(subject, step)).collect::<Vec<_>>();
    let call = context.snapshot.certain_call(&module.dir, &subject.address);
    let callee = call.and_then(|call| context.snapshot.module(&call.callee).ok());
    let is_declared = match callee {
        Some(callee) => !callee.declarations(&Address::new(Kind::Variable, "", name)).is_empty(),
        None => !subject.resource.items(name).is_empty(),
    };
    if is_declared || !applies_to_all(subject, step, &at)? {
        return Ok(rest(subject));
    }
    let Some(callee) = callee else {
        let message = format!("its module may have no variable `{name}`");
        return Err(decline(step, at, &message, "its `source` is not one readable folder of this repository"));
    };
    if callee.requirements().needs_legacy_syntax() {
        return Err(decline(step, at, &message, "its module is written for Terraform 0.11"));
    }
    if let Some(added) =
        AddedCode::of(context.snapshot, &callee.dir, &Address::new(Kind::Variable, "", name)).uses.first()
    {
        let reason = format!("Terragrunt adds what is in {}, which may declare it", added.seen_from(&module.dir));
        return Err(decline(step, at, &message, &reason));
    }

    let file = top_level::file_for(context.snapshot, callee, "variable", name);
    let edit = Edit { follows: true, ..top_level::append(callee, &file, &declare.block) };
    let summary = format!("declare `var.{name}` in {}", seen_from(&module.dir, &file.path));
    // The other steps check their path against the module's variables, so they are shown the new one.
    let snapshot = context.snapshot.with([file.splice([&edit]).0]);
    let targets = [subject.resource.clone()];
    let pass = Pass::new(module, Context { snapshot: &snapshot, ..*context }, &targets, *upgrade);
    let mut change = Change::new(at, message, summary, vec![edit]);
    // Until now, Terragrunt and Terraform have passed over a value of that name.
    let inputs = LaunchedInputs::of(context.snapshot, &Surveys::default(), &callee.dir, name, &|_| false).inputs;
    let settings = context.variable_files(&callee.dir).into_iter().filter_map(|file| file.body().attribute(name));
    if let Some(at) = inputs.into_iter().map(|input| input.key).chain(settings.map(Attribute::location)).next() {
        change.safety = change.safety.and_cost(format!("{} would then set it too", subject.place(&at)));
    }
    for seen in rest(&Subject { pass: &pass, resource: subject.resource, address: subject.address.clone() }) {
        match seen {
            Observation::Change(next) if change.edits.len() == 1 => change = merged(change, next),
            // It would edit the same argument, so it waits for the next pass.
            Observation::Change(_) => {}
            Observation::Report(remark) | Observation::Unhandled(remark) => return Err(remark),
        }
    }
    Ok(vec![Observation::Change(change)])
}
