//! What became sensitive. Terraform refuses that in a root module's plain output and as a `for_each`, and plans an
//! update of a resource whose argument gains a mark.

use super::changes::Changes;
use super::user::argument_at;
use crate::finding::{Impact, Safety};
use crate::language::step::Upgrade;
use crate::language::subject::{Change, Observation, Pass, Remark, Subject};
use crate::model::schema::{Object, Shape};
use crate::model::{Module, Resource};
use crate::references::{Layer, Marked};
use crate::rewrite::body;
use crate::text::Location;

pub fn exposed(subject: &Subject, upgrade: &Upgrade, changes: &Changes) -> Vec<(Observation, Impact)> {
    let Pass { context, module, .. } = subject.pass;
    let mut seen = Vec::new();
    for path in changes.secrets.iter().filter(|path| may_be_passed_on(subject, path)) {
        let Some(layers) = changes.new.as_deref().and_then(|new| layers(new, path)) else { continue };
        let marked = Marked::by(*context, module, subject.resource, layers);
        let fact = format!("`{}` is sensitive in {}", path.join("."), upgrade.to);
        for at in marked.collections {
            let (message, advice) = (
                format!("{fact}, and this `for_each` is made from it"),
                "take the keys from something else, or put `nonsensitive` around what may be shown".to_owned(),
            );
            seen.push((Observation::Report(Remark { at, message, advice }), Impact::Blocking));
        }
        let was_plain =
            subject.pass.is_before_upgrade() && changes.old.as_ref().is_some_and(|old| old.field_at(path).is_some());
        let gains_mark = |at: &Location| was_plain && !argument_at(*context, at).is_some_and(|field| field.sensitive);
        for at in marked.arguments.into_iter().filter(gains_mark) {
            let (message, advice) = (
                format!("{fact}, and this argument is made from it"),
                "the new mark plans an update, which fires a `replace_triggered_by`, and passes to what reads the argument; \
                 put `nonsensitive` around what may be shown, or `# tfmod:ignore` here to take the update"
                    .to_owned(),
            );
            seen.push((Observation::Report(Remark { at, message, advice }), Impact::Changed));
        }
        for (dir, address) in marked.outputs {
            let Ok(root) = context.snapshot.module(&dir) else { continue };
            seen.extend(root.definition(&address).and_then(|output| mark(subject, root, &output, &fact)));
        }
    }
    seen
}

/// The provider may fill in a block that is not written, and no schema says whether it does.
fn may_be_passed_on(subject: &Subject, path: &[String]) -> bool {
    subject.resource.block.kind() != "provider"
        && subject.may_be_referred_to()
        && (!subject.uses().reads_of(path).is_empty() || subject.uses().escapes_of(path).next().is_some())
}

/// What is around the mark of `path`, outermost first. A set takes on the marks of its elements.
fn layers(object: &Object, path: &[String]) -> Option<Vec<Layer>> {
    let mut layers = Vec::new();
    for depth in 0..path.len() {
        layers.push(Layer::Field(path[depth].clone()));
        match object.field_at(&path[..=depth])?.shape {
            _ if depth + 1 == path.len() => {}
            Shape::Set(_) => break,
            Shape::List(_) => layers.push(Layer::List),
            Shape::Map(_) => layers.push(Layer::Map),
            _ => {}
        }
    }
    Some(layers)
}

fn mark(subject: &Subject, module: &Module, output: &Resource, fact: &str) -> Option<(Observation, Impact)> {
    let (context, flag) = (subject.pass.context, output.attribute("sensitive"));
    if flag.is_some_and(|flag| flag.value_text().trim_matches('"') != "false") {
        return None;
    }
    let (at, message) = (output.block.header(), format!("{fact}, and output `{}` gives it out", output.name()));
    let is_run = module.has_own_state()
        || context.snapshot.is_root(module)
        || !context.snapshot.launchers_of(&module.dir).is_empty();
    if !is_run {
        let advice = "a root module that passes it on must mark its own output as sensitive".to_owned();
        let remark = Observation::Report(Remark { at, message, advice });
        return subject.pass.is_before_upgrade().then_some((remark, Impact::Info));
    }
    let holder = output.layers().rev().find(|layer| layer.body.attribute("sensitive").is_some());
    let edits = match holder.zip(flag) {
        Some((holder, flag)) => body::replace_value(holder, flag, "true"),
        None => body::add_attribute(output.block, "sensitive = true"),
    };
    let cost = "the plan shows the output as changed, and `terraform output` no longer lists its value".to_owned();
    let change = Change::new(at, message, "write sensitive = true".to_owned(), edits);
    Some((Observation::Change(Change { safety: Safety::Unsafe { cost }, ..change }), Impact::Blocking))
}
