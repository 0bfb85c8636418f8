//! Guarantee 8: the provider accepts what was written.
//!
//! A module may allow several versions and be partway through an upgrade, so the word of any of their schemas is enough.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::difference::{Difference, Side};
use crate::engine::landed::Breach;
use crate::model::schema::{Field, Object, Target, is_meta_argument, type_key};
use crate::model::{Address, Kind, Resource};
use crate::prose::did_you_mean;
use crate::references::{Form, Role};
use crate::syntax::Block;

/// The names that lead to an item, and whether it is written as a block.
type Setting<'a> = (Vec<&'a str>, bool);

pub fn check(difference: &Difference) -> Vec<Breach> {
    [settings, attributes_read].iter().flat_map(|check| check(difference)).collect()
}

fn has_schema(address: &Address) -> bool {
    matches!(address.kind(), Kind::Resource | Kind::Data)
}

struct Schemas {
    all: Vec<Arc<Object>>,
    /// The provider in use may have names that they all lack.
    may_lag: bool,
    /// The version being upgraded to is known only from a preview, so it may have dropped what they all require.
    is_previewed: bool,
}

impl Schemas {
    fn of(difference: &Difference, address: &Address) -> Option<Self> {
        let (job, definition) = (difference.landed.first()?.job, difference.new.module.definition(address)?);
        let candidates = |side: &Side, definition: &Resource| job.inputs.schemas.candidates(side.module, definition);
        let in_force: Vec<_> =
            candidates(&difference.new, &definition).chain(candidates(&difference.old, &definition)).collect();
        let key = type_key(address.kind().block(), address.type_name());
        let is_its_provider = |target: &Target| address.type_name().split('_').next() == Some(target.provider);
        let targets: Vec<_> =
            job.codemods.iter().filter_map(|codemod| codemod.upgrades_to()).filter(is_its_provider).collect();
        // With no schema of the version that the code is written for, nothing shows what that rejects.
        if targets.iter().any(|target| target.schema.is_none()) {
            return None;
        }
        let upgraded = targets.iter().filter_map(|target| target.load(&key));
        let all: Vec<_> = in_force.iter().map(|schema| schema.root.clone()).chain(upgraded).collect();
        let is_previewed = targets.iter().any(Target::may_lag);
        let may_lag = in_force.iter().any(|schema| schema.may_lag) || is_previewed;
        (!all.is_empty()).then_some(Self { all, may_lag, is_previewed })
    }

    fn fields(&self, path: &[&str]) -> Vec<&Field> {
        self.all.iter().filter_map(|schema| schema.field_at(path)).collect()
    }

    /// If no schema has `path`, though one has what it is in: the rest of a sentence about it.
    fn lack(&self, path: &[&str]) -> Option<String> {
        let (name, parent) = path.split_last().filter(|_| !self.may_lag && self.fields(path).is_empty())?;
        let holder = match parent {
            [] => &self.all[0],
            _ => self.fields(parent).into_iter().find_map(|field| field.shape.object())?,
        };
        let hint = Some(did_you_mean(name, holder.names())).filter(|hint| !hint.is_empty());
        Some(format!(
            "which its schema lacks{}",
            hint.unwrap_or_else(|| " (for a newer provider, give `--schema`)".to_owned())
        ))
    }
}

fn settings_in<'a>(block: &'a Block, path: &mut Vec<&'a str>, settings: &mut BTreeSet<Setting<'a>>) {
    for item in &block.body.items {
        if path.is_empty() && is_meta_argument("resource", item.name()) {
            continue;
        }
        path.push(item.name());
        settings.insert((path.clone(), item.as_block().is_some()));
        item.as_block().and_then(Block::content).into_iter().for_each(|inner| settings_in(inner, path, settings));
        path.pop();
    }
}

fn settings(difference: &Difference) -> Vec<Breach> {
    fn by_address<'s, 'a>(side: &'s Side<'a>) -> HashMap<&'s Address, BTreeSet<Setting<'a>>> {
        let mut settings: HashMap<_, BTreeSet<_>> = HashMap::new();
        for declaration in side.declarations.iter().filter(|declaration| has_schema(&declaration.address)) {
            settings_in(declaration.block, &mut Vec::new(), settings.entry(&declaration.address).or_default());
        }
        settings
    }
    let (before, after) = (by_address(&difference.old), by_address(&difference.new));
    let mut breaches = Vec::new();
    for (&address, now) in &after {
        let is_predecessor = |other: &Address| other.type_name() == address.type_name() && !after.contains_key(other);
        let was =
            before.get(address).or_else(|| before.iter().find(|(other, _)| is_predecessor(other)).map(|(_, was)| was));
        let Some(schemas) = (was != Some(now)).then(|| Schemas::of(difference, address)).flatten() else { continue };
        for (path, is_block) in now.iter().filter(|setting| was.is_none_or(|was| !was.contains(*setting))) {
            let fields = schemas.fields(path);
            let all = |is_so: fn(&Field) -> bool| !fields.is_empty() && fields.iter().all(|field| is_so(field));
            let why = match is_block {
                _ if all(|field| field.read_only) => Some("which only the provider sets".to_owned()),
                true if all(|field| field.shape.object().is_none()) => {
                    Some("as a block, where its schema has an argument".to_owned())
                }
                false if all(|field| field.is_block) => Some("as an argument, where its schema has a block".to_owned()),
                _ => schemas.lack(path),
            };
            let reason = why.map(|why| format!("write `{}` in {address}, {why}", path.join(".")));
            breaches.extend(reason.map(|reason| difference.breach(&[address], path[path.len() - 1], reason)));
        }
        let is_set = |path: &[&str]| now.iter().any(|(set, _)| set == path);
        // What is inside an argument is not looked at.
        let is_block = |path: &[&str]| path.is_empty() || now.iter().any(|(set, is_block)| set == path && *is_block);
        for (path, _) in before
            .get(address)
            .into_iter()
            .flatten()
            .filter(|(path, _)| !is_set(path) && is_block(&path[..path.len() - 1]))
        {
            let fields = schemas.fields(path);
            if !schemas.is_previewed && fields.len() == schemas.all.len() && fields.iter().all(|field| field.required) {
                let reason = format!("take `{}` out of {address}, which requires it", path.join("."));
                breaches.push(difference.breach(&[address], path[path.len() - 1], reason));
            }
        }
    }
    breaches
}

/// The attribute that each reference reads directly.
fn attributes_read(difference: &Difference) -> Vec<Breach> {
    fn reads<'s>(side: &'s Side) -> impl Iterator<Item = (&'s Address, Address, &'s str)> {
        side.code.iter().flat_map(|code| {
            code.written.references.iter().filter(|reference| reference.role == Role::Value).filter_map(|reference| {
                let target = reference.target().filter(|target| has_schema(&target.address))?;
                let name = target.past_key().first().filter(|hop| hop.form == Form::Dot)?.name.as_deref()?;
                Some((&code.holder, target.address, name))
            })
        })
    }
    let known: HashSet<_> =
        reads(&difference.old).map(|(_, address, name)| (address.type_name().to_owned(), name)).collect();
    let has_unread_code = difference.old.code.iter().any(|code| !code.written.unparsed.is_empty());
    let fresh = reads(&difference.new)
        .filter(|(_, address, name)| !has_unread_code && !known.contains(&(address.type_name().to_owned(), name)));
    let breach = |(holder, address, name): (&Address, Address, &str)| {
        let why = Schemas::of(difference, &address)?.lack(&[name])?;
        Some(difference.breach(&[holder, &address], name, format!("make {holder} read `{name}` from {address}, {why}")))
    };
    fresh.filter_map(breach).collect()
}
