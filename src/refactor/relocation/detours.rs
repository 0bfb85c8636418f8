//! Values that cross a call only to come straight back.

use std::collections::{BTreeSet, HashSet};

use super::Refusal;
use super::border::{Border, Direction, Sides};
use super::draft::Draft;
use super::facts::{self, Facts};
use super::wires::is_plain_output;
use crate::model::{Address, Kind, Module, RESERVED_VARIABLES};
use crate::references::{Form, Reference, Role, Scope, Written, can_be_listed};
use crate::rewrite::code::{Code, Place, unused_name};
use crate::rewrite::{align, deletion, layout};
use crate::syntax::{Attribute, Expr, ExprKind, Item, lexer};
use crate::text::{Edit, Location, Span};

/// The code that sends each value across in `direction`, with the name of its wire.
fn senders<'s>(sides: &Sides<'s>, direction: Direction) -> Vec<(&'s str, &'s Attribute)> {
    let all: Vec<_> = match direction {
        Direction::Down => sides
            .call
            .block
            .body
            .attributes()
            .map(|it| (it.name(), it))
            .filter(|it| !RESERVED_VARIABLES.contains(&it.0))
            .collect(),
        Direction::Up => sides
            .child
            .definitions("output")
            .iter()
            .filter_map(|it| Some((it.name(), it.attribute("value")?)))
            .collect(),
    };
    let module = sides.start_of(direction);
    let is_only_one =
        |name| direction == Direction::Down || module.declarations(&Address::new(Kind::Output, "", name)).len() == 1;
    all.into_iter().filter(|(name, attribute)| !attribute.file.is_json() && is_only_one(name)).collect()
}

/// The name of the wire that `reference` reads, if it is one that came in `direction`, and where that part is written.
fn wire_read<'r>(sides: &Sides, direction: Direction, reference: &'r Reference) -> Option<(&'r str, Span)> {
    let target = reference.target()?;
    let last = match direction {
        Direction::Down => target.spelling.last().filter(|_| target.address.kind() == Kind::Variable)?,
        Direction::Up => {
            target.rest.first().filter(|hop| hop.form == Form::Dot && target.address == sides.call.address())?
        }
    };
    Some((last.name.as_deref()?, reference.hops[0].location.span.to(last.location.span)))
}

/// Locals for code that is to be read in more places than one.
struct NewLocals<'m> {
    module: &'m Module,
    /// Each name, with its lines.
    all: Vec<(String, String)>,
    edits: Vec<Edit>,
}

impl NewLocals<'_> {
    fn add(&mut self, hint: &str, code: &Attribute) -> Address {
        let local = |name: &str| Address::new(Kind::Local, "", name);
        let name = unused_name(hint, |name| {
            !self.module.declarations(&local(name)).is_empty() || self.all.iter().any(|it| it.0 == name)
        });
        let is_argument = code.name() != "default" && self.module.file(&code.file.path).is_some();
        let lines = match commented(self.module, code).filter(|_| is_argument) {
            Some(lines) => {
                let indent = code.file.indent_at(code.key.span.start);
                self.edits.push(Edit::replace(
                    &code.file,
                    lines,
                    format!("{indent}{} = {}\n", code.name(), local(&name)),
                ));
                align::lifted(&code.file, lines, vec![Edit::replace(&code.file, code.key.span, &name)])
            }
            None => {
                self.edits.extend(is_argument.then(|| Edit::replace(&code.file, code.value, local(&name))));
                layout::arguments(&[(name.clone(), Code::value_of(code).text())])
            }
        };
        self.all.push((name.clone(), lines));
        local(&name)
    }

    fn write(self, draft: &mut Draft) -> Result<(), Refusal> {
        draft.apply(self.edits)?;
        let lines = Vec::from_iter(self.all.into_iter().map(|(_, lines)| lines));
        draft.add_locals(&self.module.dir, &align::aligned(&lines.join("\n")))
    }
}

/// The lines of `argument`, if there are comments above or beside it.
fn commented(module: &Module, argument: &Attribute) -> Option<Span> {
    let file = module.file(&argument.file.path)?;
    let lines = deletion::with_every_comment_above(file, argument);
    lexer::comments(&argument.file, lines).any(|comment| !argument.value.contains(comment)).then_some(lines)
}

/// Makes a local of each value that is sent the way of `chosen`, and is worked out from them alone. It then goes along.
pub fn name_what_only_reads(draft: &mut Draft, border: &Border, chosen: &[Address]) -> Result<Vec<Address>, Refusal> {
    let snapshot = draft.snapshot.clone();
    let sides = border.sides(draft.context(&snapshot))?;
    let (mut locals, mut named) =
        (NewLocals { module: sides.source(), all: Vec::new(), edits: Vec::new() }, Vec::new());
    for (name, sender) in senders(&sides, border.direction) {
        let mut written = Written::default();
        written.add(sender, Role::Value, &Scope::default());
        let reads: Vec<_> = written.reads().collect();
        let is_worked_out = sender.expr().is_ok_and(|expr| expr.as_reference().is_none());
        if is_worked_out && !reads.is_empty() && reads.iter().all(|it| chosen.contains(it)) {
            named.push(locals.add(name, sender));
        }
    }
    locals.write(draft)?;
    Ok(named)
}

/// Makes what reads a detour read its start, where one of its two wires is among the `new` ones.
pub fn shorten(draft: &mut Draft, border: &Border, new: &BTreeSet<Address>) -> Result<(), Refusal> {
    [Direction::Down, Direction::Up].into_iter().try_for_each(|back| shorten_those_ending(draft, border, new, back))
}

fn shorten_those_ending(
    draft: &mut Draft,
    border: &Border,
    new: &BTreeSet<Address>,
    back: Direction,
) -> Result<(), Refusal> {
    let snapshot = draft.snapshot.clone();
    let sides = border.sides(draft.context(&snapshot))?;
    let (out, module) = (back.reversed(), sides.start_of(back.reversed()));
    let (home, starts) = (sides.home(module), senders(&sides, out));
    let everything =
        Written::in_blocks(module.blocks_of_files_mentioning(".").filter(|it| it.kind() != "variable"), ".").references;
    let (mut locals, mut shortened) = (NewLocals { module, all: Vec::new(), edits: Vec::new() }, HashSet::new());
    for (second, turn) in senders(&sides, back) {
        let mut written = Written::default();
        written.add(turn, Role::Value, &Scope::default());
        let [echo] = &written.references[..] else { continue };
        let is_all = echo.location().span == turn.value && echo.hops.iter().all(|hop| hop.form != Form::Splat);
        let Some((first, head)) = wire_read(&sides, out, echo).filter(|_| is_all) else { continue };
        let [variable, output] = if back == Direction::Down { [second, first] } else { [first, second] };
        let wires = [Address::new(Kind::Variable, "", variable), Address::new(Kind::Output, "", output)];
        let [Some(variable), Some(output)] = wires.each_ref().map(|wire| sides.child.definition(wire)) else {
            continue;
        };
        let default = || {
            variable.attribute("default").filter(|_| out == Direction::Down && sides.call.attribute(first).is_none())
        };
        let Some(start) = starts.iter().find(|it| it.0 == first).map(|it| it.1).or_else(default) else { continue };
        let (Ok(value), rest) = (start.expr(), turn.file.text(Span::new(head.end, turn.value.end))) else { continue };

        let at = |it: &Reference| {
            Some(Location::new(&it.hops[0].location.file, wire_read(&sides, back, it).filter(|it| it.0 == second)?.1))
        };
        let reads: Vec<_> = everything.iter().filter_map(|it| Some((it, at(it)?))).collect();
        let may_convert = reads.iter().all(|(_, at)| facts::is_blind_to_conversion(&home, at));
        let whole = Facts::of(&home, value);
        let passes = match (back, &*rest) {
            (Direction::Down, "") => whole.passes(&variable, may_convert),
            (Direction::Down, _) => {
                turn.expr().is_ok_and(|it| Facts::of(&sides.home(sides.parent), it).passes(&variable, may_convert))
            }
            (Direction::Up, _) => whole.passes(&variable, may_convert || !rest.is_empty()),
        };
        let is_in_start = |at: &Location| at.file.path == start.file.path && start.value.contains(at.span);
        let is_editable = reads.iter().all(|(_, at)| !at.file.is_json() && !is_in_start(at));
        if !wires.iter().any(|wire| new.contains(wire)) || !passes || !is_plain_output(&output, &whole) || !is_editable
        {
            continue;
        }
        let stands_alone = rest.is_empty() && reads.iter().all(|(read, at)| read.location().span == at.span);
        let is_whole_value = |at: &Location| {
            let holder = module.file(&at.file.path).and_then(|file| file.body().enclosing(at.span.start).last());
            holder.and_then(Item::as_attribute).is_some_and(|it| it.value == at.span)
        };
        let is_short = match value.as_reference() {
            // A splat would take in whatever follows it.
            Some((_, steps)) => stands_alone || steps.iter().all(|step| !step.is_splat()),
            None => is_short_literal(value) && stands_alone && reads.iter().all(|(_, at)| is_whole_value(at)),
        };
        let code = match is_short && commented(module, start).is_none() {
            true => Code::value_of(start).at(if stands_alone { Place::Negated } else { Place::Base }) + &rest,
            // Its text is about to be replaced, or holds what another detour replaces.
            false if !shortened.insert(first.to_owned()) || reads_wire(&sides, back, start) => continue,
            false => format!("{}{rest}", locals.add(first, start)),
        };
        let is_listable = Code::written(&code).expr().is_some_and(|it| can_be_listed("depends_on", it));
        let replaceable = reads.iter().filter(|(read, _)| read.role == Role::Value || is_listable);
        locals.edits.extend(replaceable.map(|(_, at)| Edit::replace(&at.file, at.span, &code)));
        draft.transparent.push((border.child.clone(), wires[0].clone()));
    }
    locals.write(draft)
}

fn reads_wire(sides: &Sides, direction: Direction, code: &Attribute) -> bool {
    let mut written = Written::default();
    written.add(code, Role::Value, &Scope::default());
    written.references.iter().any(|it| wire_read(sides, direction, it).is_some())
}

/// Whether `value` reads better written out than under a name.
fn is_short_literal(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::String(text) => !text.contains('\n') && value.span.len() <= 40,
        kind => matches!(kind, ExprKind::Number(_) | ExprKind::Bool(_)),
    }
}
