use super::{Observed, applies_to_all, decline};
use crate::language::explain::action;
use crate::language::step::Step;
use crate::language::subject::{Change, Observation, Subject};
use crate::model::Version;
use crate::rewrite::{body, layout};
use crate::text::{Edit, Location, Span};

/// The first Terraform whose `moved` crosses types.
const MOVES_ACROSS_TYPES: Version = Version(1, 8, 0);

pub fn retype(subject: &Subject, step: &Step, to: &str) -> Observed {
    let (block, from) = (subject.resource.block, subject.resource.type_name());
    let (at, message) = (block.header(), format!("`{from}` is now `{to}`"));
    if from == to || !applies_to_all(subject, step, &at)? {
        return Ok(Vec::new());
    }
    let address = subject.address.replacen(from, to, 1);
    if let Some(other) = subject.pass.definition(&address) {
        return Err(decline(step, at, &message, format!("{address} is already at {}", other.block.header())));
    }
    if let Some(expression) = subject.uses().unparsed.first() {
        return Err(decline(
            step,
            at,
            &message,
            format!("the expression at {expression} may refer to it and cannot be parsed"),
        ));
    }
    let labels =
        subject.resource.layers().map(|layer| Edit::replace(&layer.file, layer.labels[0].inner(&layer.file), to));
    let mut change = Change::new(
        at,
        message,
        action(step),
        labels.chain(subject.uses().mentions.iter().map(|mention| with_type(mention, from, to))).collect(),
    );
    if block.kind() == "resource" {
        let moved = layout::block(
            "moved",
            &format!("from = {}\nto = {address}", subject.address),
            layout::indent_unit(&block.file),
        );
        change.edits.push(body::add_top_level(block, &moved));
        change.terraform = Some(MOVES_ACROSS_TYPES);
    }
    Ok(vec![Observation::Change(change)])
}

/// Changes the type in a written address.
pub fn with_type(address: &Location, from: &str, to: &str) -> Edit {
    let start = address.span.start + address.text().find(from).unwrap_or(0);
    Edit::replace(&address.file, Span::new(start, start + from.len()), to)
}
