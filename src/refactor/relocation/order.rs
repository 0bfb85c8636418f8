//! `depends_on`, where one end moves and the other stays.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::Refusal;
use super::border::{Border, Direction, Sides};
use super::draft::{self, Draft};
use super::timing;
use super::wires::Wires;
use crate::model::{Address, Declaration, Kind, Module};
use crate::references::{Place, Role, Scope, Written};
use crate::rewrite::body::{self, ItemKind};
use crate::rewrite::{List, layout, placement};
use crate::syntax::{Attribute, Block, Expr, ExprKind};
use crate::text::Edit;

const DEPENDS_ON: &str = "depends_on";

pub struct Order {
    /// The resources, data sources and calls that move.
    blocks: Vec<Address>,
    /// What the call will wait for in any way, so that none of it can wait for the whole call.
    before_call: HashSet<Address>,
    /// What the whole call can wait for in place of the blocks, and with nothing else held up.
    for_call: BTreeSet<Address>,
}

/// `starts`, and all that they wait for in `module`. A call counts as one thing.
fn behind(module: &Module, mut starts: Vec<Address>) -> HashSet<Address> {
    let mut seen = HashSet::new();
    while let Some(address) = starts.pop() {
        if seen.insert(address.clone()) {
            starts.extend(Written::in_declarations(module.declarations(&address), ".").reads());
        }
    }
    seen
}

/// What the `depends_on` of `block` lists.
pub fn awaited(block: &Block) -> Vec<Address> {
    let mut written = Written::default();
    block.body.attribute(DEPENDS_ON).inspect(|list| written.add(list, Role::Dependency, &Scope::default()));
    written.reads().collect()
}

fn entries(list: &Attribute) -> &[Expr] {
    match list.expr().map(|expr| &expr.kind) {
        Ok(ExprKind::Tuple(entries)) => entries,
        _ => &[],
    }
}

impl Order {
    pub fn new(sides: &Sides, cargo: &[Declaration]) -> Self {
        let (call, moving) = (sides.call.address(), Vec::from_iter(cargo.iter().map(|it| it.address.clone())));
        let blocks: Vec<_> = cargo.iter().filter(|it| it.local.is_none()).collect();
        let mut order = Self {
            blocks: blocks.iter().map(|it| it.address.clone()).collect(),
            before_call: HashSet::new(),
            for_call: BTreeSet::new(),
        };
        if sides.direction == Direction::Up {
            return order;
        }
        order.before_call = behind(sides.parent, [&moving[..], std::slice::from_ref(&call)].concat());
        let lists: Vec<_> = blocks.iter().map(|it| awaited(it.block)).collect();
        // A data source in a call that waits is not read until the apply.
        let may_wait = |address: &Address| {
            blocks.iter().zip(&lists).all(|(it, list)| it.address.kind() == Kind::Resource || list.contains(address))
        };
        let is_apart = |address: &Address| {
            !behind(sides.parent, vec![address.clone()]).iter().any(|it| *it == call || moving.contains(it))
        };
        let has_own_provider = sides.child.blocks("provider").next().is_some();
        if sides.blocks_of_child().is_empty() && !has_own_provider {
            let all: BTreeSet<_> = lists.iter().flatten().collect();
            order.for_call = all.into_iter().filter(|it| may_wait(it) && is_apart(it)).cloned().collect();
        }
        order
    }

    /// Whether `holder` can wait for the whole call, in place of a block that goes into it.
    fn may_wait_for_call(&self, sides: &Sides, holder: &Address) -> bool {
        let is_all = self.blocks.len() == 1 && sides.blocks_of_child().is_empty();
        !self.before_call.contains(holder) && (is_all || !timing::may_read_data(sides, holder))
    }

    /// The edits to the list at `place`, which has the references in `written`. `wires` lead to its `holder`.
    pub fn rewired(
        &self,
        sides: &Sides,
        holder: &Declaration,
        place: &Place,
        written: &Written,
        renamed: &HashMap<Address, Address>,
        wires: &mut Wires,
    ) -> Vec<Edit> {
        let (list, call, moves) = (place.attribute, sides.call.address(), renamed.contains_key(&holder.address));
        let is_down = sides.direction == Direction::Down;
        let (mut old, mut new) = (Vec::new(), Vec::<String>::new());
        for entry in entries(list) {
            let text = list.file.text(entry.span).into_owned();
            let target =
                written.references.iter().find(|it| entry.span.contains(it.location().span)).and_then(|it| it.target());
            let replacement = match target.as_ref().map(|it| (&it.address, renamed.get(&it.address))) {
                Some((address, Some(new))) if moves => vec![text.replacen(&**address, new, 1)],
                Some((address, None)) if moves && is_down && *address == call => {
                    sides.blocks_of_child().iter().map(String::from).collect()
                }
                Some((address, None)) if moves && self.for_call.contains(address) => Vec::new(),
                Some((address, None)) if moves => vec![wires.dependency(sides, address)],
                Some(_)
                    if is_down
                        && holder.address == call
                        && target.as_ref().is_some_and(|it| renamed.contains_key(&it.address)) =>
                {
                    Vec::new()
                }
                Some((_, Some(_))) if is_down && self.may_wait_for_call(sides, &holder.address) => {
                    vec![call.to_string()]
                }
                Some((_, Some(new))) => vec![wires.dependency(sides, new)],
                _ => vec![text.clone()],
            };
            old.push(text);
            replacement.into_iter().for_each(|entry| new.extend((!new.contains(&entry)).then_some(entry)));
        }
        let is_one_line = list.file.on_one_line(list.value);
        match new.len() {
            _ if old == new => Vec::new(),
            0 => body::remove(place.block, [list.span()]),
            length if length == old.len() => {
                entries(list).iter().zip(new).map(|(entry, text)| Edit::replace(&list.file, entry.span, text)).collect()
            }
            _ if is_one_line => body::replace_value(place.block, list, &format!("[{}]", new.join(", "))),
            _ => {
                let lines: String =
                    new.iter().map(|entry| format!("{}{entry},\n", layout::indent_unit(&list.file))).collect();
                body::replace_value(place.block, list, &format!("[\n{lines}]"))
            }
        }
    }

    /// Writes the order that came, or now comes, from the call itself.
    pub fn write(self, draft: &mut Draft, border: &Border, renamed: &HashMap<Address, Address>) -> Result<(), Refusal> {
        let snapshot = draft.snapshot.clone();
        let sides = border.sides(draft.context(&snapshot))?;
        if border.direction == Direction::Down {
            return wait(draft, &border.parent, std::slice::from_ref(&border.call), &Vec::from_iter(self.for_call));
        }
        let blocks: Vec<_> = self.blocks.iter().map(|address| renamed[address].clone()).collect();
        let lists_call = |it: &Declaration| {
            let list = it.block.body.attribute(DEPENDS_ON).filter(|_| it.local.is_none());
            list.is_some_and(|list| {
                entries(list).iter().any(|entry| list.file.text(entry.span).trim_matches('"') == &*border.call)
            })
        };
        let waiting: Vec<_> = sides.parent.all_declarations().filter(lists_call).map(|it| it.address).collect();
        wait(draft, &border.parent, &blocks, &awaited(sides.call.block))?;
        wait(draft, &border.parent, &waiting, &blocks)
    }
}

/// Makes each of `holders`, in the module in `dir`, depend on all of `others`.
fn wait(draft: &mut Draft, dir: &Path, holders: &[Address], others: &[Address]) -> Result<(), Refusal> {
    let (snapshot, mut edits) = (draft.snapshot.clone(), Vec::new());
    let module = draft::module(&snapshot, dir)?;
    for Declaration { block, .. } in holders.iter().filter_map(|holder| module.declarations(holder).into_iter().next())
    {
        let list = block.body.attribute(DEPENDS_ON);
        let known = awaited(block);
        let new: Vec<_> = others.iter().filter(|it| !known.contains(it)).map(String::from).collect();
        edits.extend(match list {
            _ if new.is_empty() => continue,
            Some(list) => List::new(block, list).append(None, &new),
            None => placement::add(
                block,
                true,
                DEPENDS_ON,
                &format!("{DEPENDS_ON} = [{}]", new.join(", ")),
                ItemKind::Argument,
            ),
        });
    }
    draft.apply(edits)
}
