//! The checks of a new value for `count` or `for_each`.

use super::functions::unknown_function;
use super::mistakes::mistake;
use super::plannable::made_repeated;
use super::relocate::NEEDS_BLOCK;
use crate::language::site::Site;
use crate::language::step::Step;
use crate::language::subject::{Remark, Subject};
use crate::model::schema::Shape;
use crate::refactor::instances::lost_instances;
use crate::rewrite::code::Code;

/// `value`, if it can be meant for the argument of `step`, which the subject does not have yet.
pub fn repeater(subject: &Subject, step: &Step, value: Option<Code>, costs: &mut Vec<String>) -> Result<Code, Remark> {
    let site = Site { chain: vec![subject.resource.block], items: Vec::new() };
    let remark = |advice| Remark { at: site.location(), message: format!("`{}` is not set", step.dotted()), advice };
    let value = value.ok_or_else(|| remark(format!("{NEEDS_BLOCK}, so do it by hand")))?;
    let shape = if step.path[0] == "count" { Shape::Number } else { Shape::Dynamic };
    if let Some(advice) = mistake(subject, &site, &step.path, &shape, &value) {
        return Err(remark(advice));
    }
    costs.extend(unknown_function(None, &value));
    costs.extend(made_repeated(subject.pass.module, &subject.resource.address(), &value));
    Ok(value)
}

/// The cost of `value` at the path of `step`, if that is a `count` or `for_each` which then lacks an instance.
pub fn rekeying(subject: &Subject, step: &Step, value: &Code) -> Option<String> {
    (step.path == ["for_each"] || step.path == ["count"])
        .then(|| lost_instances(subject.pass.module, subject.pass.context, subject.resource, value))?
}
