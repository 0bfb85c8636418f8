//! Guarantee 6, inside a module: every reference resolves, with an index where one is needed.

use std::collections::{HashMap, HashSet};

use super::difference::{Difference, Side};
use crate::engine::landed::Breach;
use crate::model::{Address, Declaration, Kind, Module, Tool};
use crate::references::{Form, Lineage, Mentions, Reference, Role, Target, Written};
use crate::text::Location;

const BUILT_IN: [&str; 5] = ["path.module", "path.root", "path.cwd", "terraform.workspace", "terraform.applying"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    Undeclared,
    /// `count.index` or `each.key`, where nothing repeats.
    Unbound,
    NeedsIndex,
    TakesNoIndex,
}

pub fn check(difference: &Difference) -> Vec<Breach> {
    let each_tool = difference.tools().iter();
    each_tool
        .flat_map(|&tool| {
            [new_faults, left_behind, duplicates].into_iter().flat_map(move |check| check(difference, tool))
        })
        .chain(reshaped(difference))
        .collect()
}

fn holder_at(module: &Module, location: &Location) -> Option<Address> {
    Some(Declaration::at(module.file(&location.file.path)?, location.span.start)?.address)
}

/// What is wrong with `reference`, and the name that it is about.
fn fault(module: &Module, tool: Tool, reference: &Reference) -> Option<(Fault, Address)> {
    let location = reference.location();
    if !matches!(reference.role, Role::Value | Role::Dependency) || !module.is_read_by(tool, &location.file.path) {
        return None;
    }
    let Some(Target { address, rest, .. }) = reference.target() else {
        let name = reference.hops[0].name.as_deref().filter(|name| *name != "self")?;
        return Some((Fault::Undeclared, Address::new(Kind::Other, "", name)));
    };
    let repetition = |address: &str| module.definition(address)?.repetition();
    let fault = match (address.kind(), rest.first().map(|hop| hop.form)) {
        // An override may use what its base repeats over.
        (Kind::Other, _) if address.starts_with("count.") || address.starts_with("each.") => {
            let wanted = if address.starts_with("count.") { "count" } else { "for_each" };
            let holder = holder_at(module, &location)?;
            repetition(&holder).is_none_or(|argument| argument.name() != wanted).then_some(Fault::Unbound)?
        }
        (Kind::Other, _) if ["path.", "terraform."].iter().any(|root| address.starts_with(root)) => {
            Some(Fault::Undeclared).filter(|_| !BUILT_IN.contains(&&*address))?
        }
        (Kind::Other, _) => return None,
        _ if !module.declares(tool, &address) => Fault::Undeclared,
        (Kind::Local | Kind::Variable, _) => return None,
        (kind, Some(Form::Dot))
            if repetition(&address).is_some_and(|by| kind != Kind::Module || by.name() == "count") =>
        {
            Fault::NeedsIndex
        }
        (kind, Some(form @ (Form::First | Form::Key)))
            if (kind != Kind::Module || form == Form::First) && repetition(&address).is_none() =>
        {
            Fault::TakesNoIndex
        }
        _ => return None,
    };
    Some((fault, address))
}

fn faults<'s>(side: &'s Side, tool: Tool) -> impl Iterator<Item = ((Fault, Address), &'s Address)> {
    side.code.iter().flat_map(move |code| {
        code.written
            .references
            .iter()
            .filter_map(move |reference| Some((fault(side.module, tool, reference)?, &code.holder)))
    })
}

/// Faults in what was written, unless the module had them already, perhaps under a name that has changed.
fn new_faults(difference: &Difference, tool: Tool) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let mut found: Vec<_> = faults(new, tool).collect();
    if found.is_empty() {
        return Vec::new();
    }
    let known: HashSet<_> = faults(old, tool).map(|(fault, _)| fault).collect();
    let is_renamed =
        |address: &Address| !old.module.declarations(address).is_empty() && new.module.declarations(address).is_empty();
    let inherited: HashSet<_> =
        known.iter().filter(|(_, address)| is_renamed(address)).map(|(fault, _)| *fault).collect();
    let unread: HashSet<_> =
        old.code.iter().filter(|code| !code.written.unparsed.is_empty()).map(|code| &code.holder).collect();
    let mut elsewhere = HashMap::new();
    found.retain(|(fault @ (kind, address), holder)| {
        let was_anywhere = || {
            let blocks = old.module.blocks_of_files_mentioning(address.name());
            let references = Written::in_blocks(blocks, address.name()).references;
            *kind != Fault::Unbound
                && references.iter().any(|reference| self::fault(old.module, tool, reference).as_ref() == Some(fault))
        };
        let is_inherited = inherited.contains(kind)
            && old.module.declarations(address).is_empty()
            && !new.module.declarations(address).is_empty();
        !known.contains(fault)
            && !is_inherited
            && !unread.contains(holder)
            && !*elsewhere.entry(fault.clone()).or_insert_with(was_anywhere)
    });
    let breach = |((fault, address), holder): ((Fault, Address), &Address)| {
        let reason = match fault {
            Fault::Undeclared => format!("make {holder} refer to `{address}`, which is not declared"),
            Fault::Unbound => format!("leave `{address}` in {holder}, which is not repeated that way"),
            Fault::NeedsIndex => format!("make {holder} read `{address}` without the index that it needs"),
            Fault::TakesNoIndex => format!("make {holder} index `{address}`, which has no `count` or `for_each`"),
        };
        difference.breach(&[holder, &address], &address, reason)
    };
    found.into_iter().map(breach).collect()
}

/// Mentions, wherever they are, of what is no longer declared.
fn left_behind(difference: &Difference, tool: Tool) -> Vec<Breach> {
    let (gone, Side { snapshot, module, .. }) = (difference.gone(tool), &difference.new);
    if gone.is_empty() {
        return Vec::new();
    }
    let lineage = Lineage::of(snapshot, module);
    let mentions = Mentions::of_any(&lineage, gone.iter().copied());
    let mut breaches = Vec::new();
    for address in gone {
        let is_removal = |at: &Location| {
            let file = snapshot.file(&at.file.path).ok();
            file.and_then(|file| Declaration::at(file, at.span.start))
                .is_some_and(|holder| holder.block.kind() == "removed")
        };
        let mut places = mentions.to(address).iter().filter(|mention| !mention.is_shared).map(|mention| &mention.name);
        let left = places.find(|at| module.is_read_by(tool, &at.file.path) && !is_removal(at));
        breaches.extend(left.map(|at| {
            difference.breach(
                &[address],
                "",
                format!("leave `{address}` at {} with nothing to refer to", at.seen_from(&module.dir)),
            )
        }));
    }
    breaches
}

fn duplicates(difference: &Difference, tool: Tool) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let count = |side: &Side, address: &Address| side.module.declared_for(tool, address).len();
    let was_twice = || old.only_here(new).any(|declaration| count(old, &declaration.address) > 1);
    let addresses = new.only_here(old).map(|declaration| &declaration.address);
    let twice = addresses.filter(|address| count(new, address) > count(old, address).max(1) && !was_twice());
    twice.map(|address| difference.breach(&[address], address.name(), format!("declare `{address}` twice"))).collect()
}

/// Reads that were left as they are, of something that gained, lost or swapped `count` or `for_each`.
fn reshaped(difference: &Difference) -> Vec<Breach> {
    let module = difference.new.module;
    let is_rewritten = |at: &Location| {
        difference
            .new
            .code
            .iter()
            .any(|code| code.attribute.file.path == at.file.path && code.attribute.value.contains(at.span))
    };
    let is_import = |at: &Location| {
        module
            .file(&at.file.path)
            .and_then(|file| file.body().enclosing(at.span.start).next())
            .is_some_and(|top| top.name() == "import")
    };
    let is_counted = |at: &Location| at.file.bytes[..at.span.start].trim_ascii_end().ends_with(b"length(");
    let mut breaches = Vec::new();
    for (address, shapes) in difference.reshaped() {
        let blocks = module.blocks_of_files_mentioning(address.name());
        let still_fits = |reference: &Reference| {
            let Some(target) = reference.target().filter(|target| target.address == *address) else { return true };
            match (reference.role, target.rest.first()) {
                (Role::Moved, _) | (Role::Dependency, None) => true,
                // A `removed` block names no keys, and an override in a test needs none.
                (Role::Object, _) if !is_import(&reference.location()) => true,
                (_, None) if !shapes.contains(&None) && is_counted(&reference.location()) => true,
                (_, Some(hop)) if hop.form == Form::Splat => match shapes {
                    [_, Some("for_each")] => false,
                    [Some("for_each"), _] => is_rewritten(&reference.location()),
                    _ => true,
                },
                _ => is_rewritten(&reference.location()),
            }
        };
        let references = Written::in_blocks(blocks, address.name()).references;
        if let Some(at) = references.iter().find(|reference| !still_fits(reference)).map(Reference::location) {
            let word = shapes[1].or(shapes[0]).unwrap_or_default();
            let reason = format!("change how `{address}` is repeated, while {at} still reads it as `{}`", at.text());
            breaches.push(difference.breach(&[address], word, reason));
        }
    }
    breaches
}
