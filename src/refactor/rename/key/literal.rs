//! Changes a key where the module spells it. Of the strings that spell it, those change that change nothing else.

use std::collections::BTreeSet;

use super::keys::{self, Standing};
use super::sources::{Literal, Sources};
use super::{failures, move_of, reads};
use crate::eval::Evaluator;
use crate::meaning::{Comparison, Difference, Manner, Moves};
use crate::model::state::{InstanceAddress, Key};
use crate::model::{Address, Context, Module, Move, Snapshot};
use crate::prose::{series, some_of};
use crate::refactor::rename::sites::Sites;
use crate::rewrite::splice;
use crate::syntax::{is_identifier, quote};
use crate::text::{Edit, Location};

/// How many strings are tried one by one, as each costs a comparison.
const MOST_TRIES: usize = 8;

/// What changing some of the strings comes to.
struct Trial<'s> {
    sites: Sites<'s>,
    edits: Vec<Edit>,
    moves: Vec<Move>,
}

fn text(key: &Key) -> String {
    match key {
        Key::Name(name) => name.clone(),
        Key::Index(index) => index.to_string(),
    }
}

/// The edits, and the move of each block whose keys follow. `None` with an obstacle in `sites`.
pub fn respelled(
    sites: &mut Sites,
    keys: &[Key; 2],
    at: &Location,
    context: Context,
) -> Option<(Vec<Edit>, Vec<Move>)> {
    let sources = Sources::of(sites.lineage.home, sites.old);
    let literals = if matches!(keys[0], Key::Name(_)) { sources.literals(&text(&keys[0])) } else { Vec::new() };
    let choices = literals.chunks(1).take(MOST_TRIES).chain((literals.len() > 1).then_some(&literals[..]));
    let mut best = None;
    for trial in choices.filter_map(|chosen| Trial::of(sites, &sources, chosen, keys, at, context)) {
        if trial.sites.obstacles.is_empty() {
            best = Some(trial);
            break;
        }
        best.get_or_insert(trial);
    }
    let Some(trial) = best else {
        let advice = where_to_change(sites, &sources, keys);
        sites.block(at, advice);
        return None;
    };
    *sites = trial.sites;
    Some((trial.edits, trial.moves))
}

fn where_to_change(sites: &Sites, sources: &Sources, [old, new]: &[Key; 2]) -> String {
    let then = "then run this again to write the `moved` block";
    if sources.variables.is_empty() {
        return format!("no string that tfmod can change spells {old}; make the code give {new} by hand, {then}");
    }
    let variables = series(sources.variables.iter().map(|variable| format!("`{variable}`")));
    let places: Vec<_> = sources.settings(sites.lineage, &text(old)).iter().map(|at| sites.place(at)).collect();
    let places = if places.is_empty() { "where that is set".to_owned() } else { format!("at {}", series(places)) };
    format!("the key comes from {variables}; change it {places}, {then}")
}

/// A string that may be the key cannot be changed while the keys are unknown, and a move cannot be written beside it.
pub fn refuse_unchecked(sites: &mut Sites, [old, _]: &[Key; 2], why: &str) {
    let literals = Sources::of(sites.lineage.home, sites.old).literals(&text(old));
    if let Some(literal) = literals.first() {
        let advice = format!("this may be the key, but {why}; change it by hand, then run this again with `--unsafe`");
        sites.block(&literal.places[0], advice);
    }
}

impl<'s> Trial<'s> {
    /// `None` if changing `chosen` does not change the key.
    fn of(
        outer: &Sites<'s>,
        sources: &Sources,
        chosen: &[Literal],
        keys: &[Key; 2],
        at: &Location,
        context: Context,
    ) -> Option<Self> {
        let (mut sites, home) = (Sites::new(outer.lineage, outer.old, outer.new), outer.lineage.home);
        let places = chosen.iter().flat_map(|literal| &literal.places);
        if let Some(at) = places.clone().find(|at| at.file.is_json()) {
            sites.block(at, format!("tfmod does not edit JSON; write {} here by hand, then run this again", keys[1]));
            return Some(Self { sites, edits: Vec::new(), moves: Vec::new() });
        }
        let mut edits: Vec<_> = places.map(|at| spelled(at, &text(&keys[1]))).collect();
        let locals: BTreeSet<_> = chosen.iter().filter(|it| it.is_field).map(|it| &it.holder).collect();
        locals.into_iter().for_each(|local| edits.extend(reads::edits(&mut sites, local, keys)));

        let respelled = splice::applied(context.snapshot, &edits).ok()?;
        let changed = respelled.module(&home.dir).ok()?;
        let (was, is) = (
            Evaluator::deployed(home, context),
            Evaluator::deployed(changed, Context { snapshot: &respelled, ..context }),
        );
        let mut followers = keys::repeated(home);
        followers.retain(|block| {
            Standing::of(&was, home, block, keys) == Standing::Old
                && Standing::of(&is, changed, block, keys) == Standing::New
        });
        followers.contains(outer.old).then_some(())?;
        followers.iter().for_each(|block| edits.extend(reads::edits(&mut sites, block, keys)));

        let mut trial = Self { sites, edits, moves: followers.iter().map(|block| move_of(block, keys)).collect() };
        trial.check_twins(sources);
        if trial.sites.obstacles.is_empty() {
            let after = splice::applied(context.snapshot, &trial.edits).ok()?;
            trial.compare(sources, keys, &after, at, context);
            failures::look_for(&mut trial.sites, context, &after, &text(&keys[0]));
        }
        Some(trial)
    }

    /// The comparison reads only one of two twins.
    fn check_twins(&mut self, sources: &Sources) {
        let home = self.sites.lineage.home;
        for code in sources.code.values() {
            let mut primary = code.iter().filter(|it| home.file(&it.file.path).is_some_and(|it| !it.is_override()));
            if let (Some(one), Some(other)) = (primary.next(), primary.next())
                && one.value_text() != other.value_text()
            {
                self.sites.block(&other.location(), "its twin differs; change the key by hand, then run this again");
            }
        }
    }

    fn compare(&mut self, sources: &Sources, keys: &[Key; 2], after: &Snapshot, at: &Location, context: Context) {
        let (home, mut assumed) = (self.sites.lineage.home, Vec::new());
        if Standing::of(&Evaluator::certain(home, context), home, self.sites.old, keys) != Standing::Old {
            let evaluator = Evaluator::deployed(home, context);
            let first = |it: &Address| Some((it.into(), evaluator.variable(it.name()).alternatives().first()?.clone()));
            assumed.extend(sources.variables.iter().filter_map(first));
            self.sites.costs.push("the keys depend on inputs, and only one value of each was checked".to_owned());
        }
        let manner = Manner { unrolls: true, assumed: &assumed, ..Manner::default() };
        let differences = loop {
            let moves = Moves::from_iter(self.moves.iter().cloned());
            let differences = Comparison { context, top: &home.dir, moves: &moves, manner }.with(after);
            let mut inner = followers_inside(&differences, keys);
            inner.retain(|one| !self.moves.contains(one) && names_one_instance(context.snapshot, home, &one.from));
            if inner.is_empty() {
                break differences;
            }
            self.moves.extend(inner);
        };
        let (outputs, others): (Vec<_>, Vec<_>) =
            differences.iter().partition(|it| matches!(it, Difference::Output(_)));
        let words = |all: Vec<&Difference>| some_of(all.into_iter().map(Difference::to_string));
        if !others.is_empty() {
            let advice = "to accept that, change the key by hand, then run this again";
            self.sites.block(at, format!("it would {}; {advice}", words(others)));
        } else if !outputs.is_empty() {
            self.sites.costs.push(format!("it would {}, so check what reads that", words(outputs)));
        }
    }
}

/// A bare key stays bare if it can.
fn spelled(at: &Location, key: &str) -> Edit {
    let is_bare = is_identifier(&at.text()) && is_identifier(key) && !["for", "null", "true", "false"].contains(&key);
    Edit::replace(&at.file, at.span, if is_bare { key.to_owned() } else { quote(key) })
}

/// The moves that would explain an object which is lost under the old key and added under the new one.
fn followers_inside(differences: &[Difference], [old, new]: &[Key; 2]) -> BTreeSet<Move> {
    let explained = |difference: &Difference| {
        let Difference::Lost(lost) = difference else { return None };
        let mut parts: Vec<_> = lost.parts().map(|(block, key)| (block.clone(), key.cloned())).collect();
        let position = parts.iter().position(|(_, key)| key.as_ref() == Some(old))?;
        let from = InstanceAddress::of(parts[..=position].to_vec())?;
        parts[position].1 = Some(new.clone());
        differences.binary_search(&Difference::Added(InstanceAddress::of(parts)?)).ok()?;
        Some(Move { to: from.with_key(Some(new.clone())), from })
    };
    differences.iter().filter_map(explained).collect()
}

/// Whether `address` has a key for each repeated call on its way from `top`, as a `moved` block needs.
fn names_one_instance(snapshot: &Snapshot, top: &Module, address: &InstanceAddress) -> bool {
    let inside = address.modules.iter().try_fold(top.dir.clone(), |dir, (call, key)| {
        let call = snapshot.certain_call(&dir, call)?;
        (call.block.repetition().is_some() == key.is_some()).then_some(call.callee)
    });
    inside.is_some()
}
