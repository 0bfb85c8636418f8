//! The variables or the outputs that carry values across a call, in one direction.

use std::collections::{BTreeSet, HashMap};

use super::Refusal;
use super::border::{Border, Direction, Sides};
use super::draft::Draft;
use super::facts::{self, Facts};
use super::names;
use crate::model::{Address, Kind, RESERVED_VARIABLES, Resource};
use crate::references::{Form, Home, Reference, Target};
use crate::rewrite::body::ItemKind;
use crate::rewrite::code::{Code, unused_name};
use crate::rewrite::{layout, placement};
use crate::syntax::{Attribute, ExprKind, Item, quote};
use crate::text::{Edit, Location, Span};

/// The part of a reference that crosses. It cannot fail, as it is worked out even where its reader is not.
struct Tap {
    value: String,
    name: String,
    /// What gives way to the wire.
    start: Span,
    /// The attribute after an instance's key, which the wire has taken already.
    taken: Option<Span>,
}

impl Tap {
    fn of(home: &Home, reference: &Reference, Target { address, spelling, rest }: Target) -> Self {
        let start = spelling[0].location.span.to(spelling[spelling.len() - 1].location.span);
        let definition =
            home.module.definition(&address).filter(|_| !matches!(address.kind(), Kind::Local | Kind::Variable));
        let repetition = definition.as_ref().and_then(Resource::repetition);
        let whole = Self {
            value: address.to_string(),
            name: names::of(&address, None, repetition.is_some()),
            start,
            taken: None,
        };
        let (key, after) = rest.split_at(usize::from(repetition.is_some()).min(rest.len()));
        let attribute = after
            .first()
            .filter(|hop| hop.form == Form::Dot)
            .and_then(|hop| Some((hop.name.as_deref()?, hop.location.span)));
        let Some((name, span)) =
            attribute.filter(|(name, _)| definition.is_some_and(|it| is_sure_to_have(home, &it, name, reference)))
        else {
            return whole;
        };
        let tap = |value, is_plural| Self {
            value,
            name: names::of(&address, Some(name), is_plural),
            start: start.to(span),
            taken: None,
        };
        let (Some(repetition), [key]) = (repetition, key) else { return tap(format!("{address}.{name}"), false) };
        let is_count = repetition.name() == "count";
        match key.form {
            // What follows `.*` in brackets is about the whole list.
            Form::Splat
                if is_count
                    && after.get(1).is_none_or(|next| {
                        key.location.text().starts_with('.') && next.location.text().starts_with('[')
                    }) =>
            {
                tap(format!("{address}[*].{name}"), true)
            }
            Form::Splat => whole,
            Form::First if is_count && matches!(repetition.expr().map(|it| &it.kind), Ok(ExprKind::Number(1.0..))) => {
                tap(format!("{address}[0].{name}"), false)
            }
            _ if is_count => Self { start, taken: Some(span), ..tap(format!("{address}[*].{name}"), true) },
            _ => Self {
                start,
                taken: Some(span),
                ..tap(format!("{{ for key, it in {address} : key => it.{name} }}"), true)
            },
        }
    }
}

/// Whether each instance of `definition` has the attribute `name`, which `reference` reads.
fn is_sure_to_have(home: &Home, definition: &Resource, name: &str, reference: &Reference) -> bool {
    let mut lifecycle = definition.items("lifecycle").into_iter().filter_map(Item::as_block);
    // OpenTofu makes a block that is not enabled null.
    let may_be_null = lifecycle.any(|block| block.body.attribute("enabled").is_some());
    let is_tried = || {
        let at = reference.location();
        let attribute = home
            .module
            .file(&at.file.path)
            .and_then(|file| file.body().enclosing(at.span.start).last()?.as_attribute());
        attribute.is_some_and(|it| {
            ["try(", "can("].iter().any(|call| at.file.text(Span::new(it.value.start, at.span.start)).contains(call))
        })
    };
    !may_be_null
        && match home.callee(definition.name()) {
            _ if definition.block.kind() != "module" => true,
            Some(callee) => !callee.outputs(Some(name)).is_empty(),
            None => definition.repetition().is_some() || !is_tried(),
        }
}

struct Wire {
    name: String,
    value: String,
    /// The arguments of its `variable` or `output` block.
    arguments: Vec<(String, String)>,
}

pub struct Wires {
    direction: Direction,
    new: Vec<Wire>,
    /// The name for each value, and for whether its reader is blind to a conversion.
    by_value: HashMap<(String, bool), String>,
    taken: BTreeSet<String>,
    /// The variables that were there, and are used for more now.
    reused: Vec<String>,
}

impl Wires {
    pub fn new(sides: &Sides, direction: Direction) -> Self {
        let (kind, reserved) =
            if direction == Direction::Down { ("variable", &RESERVED_VARIABLES[..]) } else { ("output", &[][..]) };
        let declared = sides.child.definitions(kind).into_iter().map(|it| it.name());
        let taken = declared.chain(reserved.iter().copied()).map(str::to_owned).collect();
        Self { direction, new: Vec::new(), by_value: HashMap::new(), taken, reused: Vec::new() }
    }

    /// How the other side reads the wire `name`.
    fn read(&self, sides: &Sides, name: &str) -> String {
        if self.direction == Direction::Down {
            format!("var.{name}")
        } else {
            format!("{}.{name}", sides.call.address())
        }
    }

    /// Makes `references`, which are in the module that the blocks leave, read through wires. `renamed` has the addresses
    /// of what they read once the blocks have moved.
    pub fn carry(&mut self, sides: &Sides, references: &[Reference], renamed: &HashMap<Address, Address>) -> Vec<Edit> {
        let (home, mut edits, mut taps) = (sides.home(sides.source()), Vec::new(), Vec::new());
        let mut is_blind: HashMap<String, bool> = HashMap::new();
        for (reference, target) in references.iter().filter_map(|it| Some((it, it.target()?))) {
            let (address, file) = (target.address.clone(), &reference.hops[0].location.file);
            let tap = Tap::of(&home, reference, target);
            *is_blind.entry(tap.value.clone()).or_insert(true) &=
                tap.taken.is_some() || facts::is_blind_to_conversion(&home, &Location::new(file, tap.start));
            taps.push((file, address, tap));
        }
        for (file, address, Tap { value, name, start, taken }) in taps {
            let (may_convert, code) = (is_blind[&value], Code::written(&value));
            let value = renamed.get(&address).map_or(value.clone(), |new| value.replacen(&*address, new, 1));
            let name = self.by_value.get(&(value.clone(), may_convert)).cloned().unwrap_or_else(|| {
                let facts = code.expr().map(|expr| Facts::of(&home, expr)).unwrap_or_default();
                let description = home
                    .module
                    .definition(&address)
                    .filter(|_| address.kind() == Kind::Variable)
                    .and_then(|it| it.attribute("description"));
                let known = self.existing(sides, &Code::written(&value), &facts, may_convert);
                known.unwrap_or_else(|| {
                    self.add(&name, &value, self.arguments(&value, description, &facts, may_convert))
                })
            });
            edits.push(Edit::replace(file, start, self.read(sides, &name)));
            edits.extend(taken.map(|span| Edit::replace(file, span, "")));
            self.by_value.insert((value, may_convert), name);
        }
        edits
    }

    /// What the other side lists in `depends_on` to wait for the block at `address`.
    pub fn dependency(&mut self, sides: &Sides, address: &Address) -> String {
        let key = (format!("[{address}]"), false);
        let name = self.by_value.get(&key).cloned().unwrap_or_else(|| {
            let description = ("description", quote(&format!("For `depends_on`, to wait for {address}")));
            let (suffix, arguments) = match self.direction {
                Direction::Down => ("dependency", vec![description, ("type", "any".to_owned())]),
                Direction::Up => {
                    ("ready", vec![description, ("value", "true".to_owned()), ("depends_on", key.0.clone())])
                }
            };
            self.add(&names::of(address, Some(suffix), false), address, arguments)
        });
        self.by_value.insert(key, name.clone());
        self.read(sides, &name)
    }

    /// A wire that carries `value` already, and nothing besides.
    fn existing(&mut self, sides: &Sides, value: &Code, facts: &Facts, may_convert: bool) -> Option<String> {
        let is_value =
            |attribute: &Attribute| attribute.expr().is_ok_and(|expr| value.is_written_as(&attribute.file, expr));
        if self.direction == Direction::Up {
            let gives_it =
                |output: &Resource| output.attribute("value").is_some_and(is_value) && is_plain_output(output, facts);
            return sides.child.definitions("output").into_iter().find(gives_it).map(|it| it.name().to_owned());
        }
        let takes_it = |variable: &Resource| {
            sides.call.attribute(variable.name()).is_some_and(is_value) && facts.passes(variable, may_convert)
        };
        let name = sides.child.definitions("variable").into_iter().find(takes_it)?.name().to_owned();
        self.reused.push(name.clone());
        Some(name)
    }

    fn arguments(
        &self,
        value: &str,
        description: Option<&Attribute>,
        facts: &Facts,
        may_convert: bool,
    ) -> Vec<(&'static str, String)> {
        let own = match (self.direction, &facts.type_name) {
            (Direction::Up, _) => ("value", value.to_owned()),
            (_, Some(type_name)) if may_convert || !facts.is_converted => ("type", type_name.clone()),
            _ => ("type", "any".to_owned()),
        };
        let flags =
            [("sensitive", facts.is_sensitive), ("ephemeral", facts.is_ephemeral)].into_iter().filter(|it| it.1);
        let description = description.map(|it| ("description", Code::value_of(it).text()));
        description.into_iter().chain([own]).chain(flags.map(|(flag, _)| (flag, "true".to_owned()))).collect()
    }

    fn add(&mut self, hint: &str, value: &str, arguments: Vec<(&str, String)>) -> String {
        let name = unused_name(hint, |name| self.taken.contains(name));
        let arguments = arguments.into_iter().map(|(name, code)| (name.to_owned(), code)).collect();
        self.new.push(Wire { name: name.clone(), value: value.to_owned(), arguments });
        self.taken.insert(name.clone());
        name
    }

    /// Declares the new ones, and gives their addresses in the child.
    pub fn write(mut self, draft: &mut Draft, border: &Border) -> Result<Vec<Address>, Refusal> {
        let kind = if self.direction == Direction::Down { Kind::Variable } else { Kind::Output };
        let address = |name: &String| Address::new(kind, "", name);
        draft.transparent.extend(
            self.new
                .iter()
                .map(|wire| &wire.name)
                .chain(&self.reused)
                .map(|name| (border.child.clone(), address(name))),
        );
        if self.new.is_empty() {
            return Ok(Vec::new());
        }
        self.new.sort_by(|one, other| one.name.cmp(&other.name));
        let block = |wire: &Wire| {
            layout::block(&format!("{} {}", kind.block(), quote(&wire.name)), &layout::arguments(&wire.arguments), "  ")
        };
        draft.append(&border.child, kind.block(), &Vec::from_iter(self.new.iter().map(block)).join("\n\n"))?;
        if self.direction == Direction::Down {
            let snapshot = draft.snapshot.clone();
            let arguments: Vec<_> = self.new.iter().map(|wire| (wire.name.clone(), wire.value.clone())).collect();
            let call = border.sides(draft.context(&snapshot))?.call;
            draft.apply(placement::add(call.block, true, "", &layout::arguments(&arguments), ItemKind::Argument))?;
        }
        Ok(self.new.iter().map(|wire| address(&wire.name)).collect())
    }
}

/// Whether `output` only gives its value, of which `facts` are known.
pub fn is_plain_output(output: &Resource, facts: &Facts) -> bool {
    let mut items = output.layers().flat_map(|layer| &layer.body.items);
    items.all(|item| ["value", "description", "sensitive", "ephemeral"].contains(&item.name()))
        && (facts.is_sensitive || !output.is_flagged("sensitive"))
        && (facts.is_ephemeral || !output.is_flagged("ephemeral"))
}
