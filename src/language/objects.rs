//! The places where a path leads into a value that is written with `=`: a map, an object, or a list of objects.

use super::emit::{Bindings, Term};
use super::site::{applies, items_at};
use super::step::Step;
use super::subject::{Remark, Subject};
use crate::rewrite::code::Code;
use crate::rewrite::cursor::Cursor;
use crate::syntax::{Block, Expr, Item};
use crate::text::Location;

/// One value that holds, or could hold, a path's last name.
pub struct ObjectSite<'a> {
    /// The definition's block, then each nested block on the way to the argument.
    chain: Vec<&'a Block>,
    /// It is the last value on the way that could be reached, which need not be a literal object.
    pub value: Cursor<'a>,
    name: String,
    /// The argument's name. A step declines there, so that it gives way to one that rewrites the whole argument.
    pub argument: Location,
}

impl<'a> ObjectSite<'a> {
    pub fn old(&self) -> Option<Code> {
        self.value.get(&self.name).filter(|_| self.value.has_names())?.code()
    }

    pub fn location(&self) -> Location {
        self.value.key_location(&self.name).unwrap_or_else(|| self.value.location())
    }

    pub fn bindings<'m>(&self, subject: &'a Subject<'a, 'm>) -> Bindings<'a, 'm> {
        let term = |code: Option<Code>| code.map_or(Term::Absent, Term::Code);
        Bindings::new(subject).within(&self.chain).with("old", term(self.old())).with("item", term(self.value.code()))
    }

    /// Says that the value is worked out, so that it cannot be edited field by field.
    pub fn closed(&self, step: &Step) -> Remark {
        let action = super::explain::action(step);
        Remark {
            at: self.argument.clone(),
            message: format!("`{}` may need a change", step.dotted()),
            advice: format!("its value is not an object with plain keys, so do it by hand: {action}"),
        }
    }
}

/// Every site of the step's path that is inside a value, in the definition and its overrides.
pub fn sites<'a>(subject: &Subject<'a, '_>, step: &Step) -> Vec<ObjectSite<'a>> {
    let Some((name, parents)) = step.path.split_last() else { return Vec::new() };
    let mut sites = Vec::new();
    let mut pending: Vec<_> = subject.resource.layers().map(|layer| (vec![layer], parents)).collect();
    while let Some((chain, parents)) = pending.pop() {
        let (Some(holder), Some((first, rest))) = (chain[chain.len() - 1].content(), parents.split_first()) else {
            continue;
        };
        for item in items_at(holder, first) {
            match item {
                Item::Block(block) => pending.push(([&chain[..], &[block]].concat(), rest)),
                Item::Attribute(attribute) if first != "*" => {
                    let values = Cursor::at_value(attribute).into_iter().flat_map(|value| reached(value, rest));
                    sites.extend(values.map(|value| ObjectSite {
                        chain: chain.clone(),
                        value,
                        name: name.clone(),
                        argument: item.name_location(),
                    }));
                }
                Item::Attribute(_) => {}
            }
        }
    }
    sites
}

/// The values at `names` in each element of `value`, and those on the way that cannot be entered.
fn reached<'a>(value: Cursor<'a>, names: &[String]) -> Vec<Cursor<'a>> {
    let inside = |element: Cursor<'a>| match names.split_first() {
        _ if !element.has_names() && element.code().is_some_and(|code| code.is_literal()) => Vec::new(),
        Some((name, rest)) if element.has_names() => element.get(name).map_or(Vec::new(), |field| reached(field, rest)),
        _ => vec![element],
    };
    value.elements().into_iter().flat_map(inside).collect()
}

/// The sites where the path is written, or `Err` if it is written where it cannot be reached.
pub fn written<'a>(subject: &Subject<'a, '_>, step: &Step) -> Result<Vec<ObjectSite<'a>>, Remark> {
    let mut sites = sites(subject, step);
    let is_hidden = |site: &&ObjectSite| {
        !site.value.has_names()
            && site.value.code().is_some_and(|code| code.expr().is_some_and(|expr| sets_field(expr, &site.name)))
    };
    if let Some(hidden) = sites.iter().find(is_hidden) {
        return Err(hidden.closed(step));
    }
    sites.retain(|site| site.old().is_some());
    Ok(sites)
}

/// Those of [`written`] where the step applies, and whether there are others.
pub fn chosen<'a>(subject: &'a Subject<'a, '_>, step: &Step) -> Result<(Vec<ObjectSite<'a>>, bool), Remark> {
    let (mut chosen, mut has_others) = (Vec::new(), false);
    for site in written(subject, step)? {
        match applies(step, &site.bindings(subject), &site.location())? {
            true => chosen.push(site),
            false => has_others = true,
        }
    }
    Ok((chosen, has_others))
}

/// Whether an object anywhere in `expr` has a field called `name`.
pub fn sets_field(expr: &Expr, name: &str) -> bool {
    let mut found = false;
    expr.walk(&mut |part| found |= part.field(name).is_some());
    found
}
