//! What pairing found, as fixes, questions and notes.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::addresses::{calls_around, has_unknown_key, shown, without_unknown_keys};
use super::likely::{Cause, Doubt};
use super::object::Object;
use super::search::Outcome;
use super::{NAME, Pair};
use crate::finding::{Finding, Fix, Impact, Remedy, Safety};
use crate::model::state::InstanceAddress;
use crate::model::{Context, Declaration, Module, Move, Reach};
use crate::prose::{count, some_of};
use crate::references::Lineage;
use crate::rewrite::{moved, top_level};
use crate::syntax::File;
use crate::text::{Edit, Location, SourceFile, Span, seen_from};

pub struct Findings<'a> {
    pub module: &'a Module,
    pub context: Context<'a>,
    /// The revision, as the user named it.
    pub since: &'a str,
}

fn grouped<T, Key: Ord>(all: impl IntoIterator<Item = T>, key: impl Fn(&T) -> Key) -> BTreeMap<Key, Vec<T>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    all.into_iter().for_each(|one| groups.entry(key(&one)).or_default().push(one));
    groups
}

fn dismissal() -> String {
    format!("if it is a new object, put `# tfmod:ignore {NAME}` above its block")
}

impl<'a> Findings<'a> {
    pub fn of(&self, outcome: &Outcome) -> Vec<Finding> {
        if outcome.is_past_limits {
            let advice = Remedy::Manual("look for objects to be destroyed in a plan".to_owned());
            return vec![Finding::new("module", self.start(None), "its tree is too large to compare", advice)];
        }
        let moved_file = self.moved_file();
        let decisions = grouped(&outcome.pairs, |Pair { moved: Move { from, to }, is_safe, .. }| match is_safe {
            true => (None, to.blocks()[..usize::from(moved_file.is_none())].to_vec()),
            false => (Some(from.blocks()), to.blocks()),
        });
        let mut findings: Vec<_> = decisions.values().map(|pairs| self.missing(pairs, moved_file)).collect();
        findings.extend(grouped(&outcome.doubts, |it| it.old.address.blocks()).values().map(|it| self.doubt(it)));
        // Only the top of a tree knows that no caller takes an object in.
        if self.module.has_own_state() || self.context.snapshot.calls_to(&self.module.dir, Reach::Scanned).is_empty() {
            findings.extend(self.losses(outcome));
            let unsure = grouped(&outcome.unsure, |(new, _)| new.address.blocks());
            findings.extend(unsure.iter().map(|(block, all)| {
                let advice = "look at a plan, and write a `moved` block for whatever has a new address";
                note(block.join("."), self.place(&all[0].0.address, None), all[0].1.to_owned(), advice)
            }));
        }
        findings
    }

    fn moved_file(&self) -> Option<&'a File> {
        let mut files = top_level::open_files(self.context.snapshot, self.module);
        files.find(|file| file.source.path.file_stem().is_some_and(|stem| stem == "moved"))
    }

    /// The block of this module that is at `address`, or leads to it.
    fn declaration(&self, address: &InstanceAddress) -> Option<Declaration<'a>> {
        let (outermost, _) = address.parts().next()?;
        let block = self.module.definition(outermost)?.block;
        Declaration::all_in(block).next()
    }

    /// What is gone has no place of its own, so the top of the file that `held` it stands in.
    fn place(&self, address: &InstanceAddress, held: Option<&Location>) -> Location {
        let is_selected = |it: &Declaration| self.module.file(&it.block.file.path).is_some_and(|file| file.selected);
        self.declaration(address).filter(is_selected).map_or_else(|| self.start(held), |it| it.name_location())
    }

    fn start(&self, held: Option<&Location>) -> Location {
        let files = self.module.files.iter();
        let file = files.min_by_key(|it| (!it.selected, held.is_none_or(|at| at.file.path != it.source.path)));
        Location::new(&file.expect("a module with findings has a file").source, Span::at(0))
    }

    fn missing(&self, pairs: &[&Pair], moved_file: Option<&File>) -> Finding {
        let (module, snapshot, first) = (self.module, self.context.snapshot, pairs[0]);
        let moves: Vec<_> = pairs.iter().map(|it| it.moved.clone()).collect();
        let mut edits = moved::make_way(snapshot, module, &moves);
        edits.extend(moved::lead_through(snapshot, module, &moves));
        edits.push(self.insertion(&moves, moved_file));
        let mut safety = Safety::Safe;
        if !first.is_safe {
            safety = safety.and_cost("if they are not one object, the old one is changed into the new, or replaced");
        }
        let raises = moved::raises(&Lineage::of(snapshot, module));
        if !raises.is_empty() {
            safety = safety.and_cost(moved::RAISE_COST);
        }
        edits.extend(raises);

        let verb = if first.is_safe { "has moved" } else { "may have moved" };
        let each = moves.iter().map(|Move { from, to }| format!("`{from}` {verb} to `{to}`"));
        let fix = Fix::new(format!("write {}", count(moves.len(), "`moved` block")), edits, safety);
        let to = &first.moved.to;
        let finding = Finding::new(to.blocks().join("."), self.place(to, None), some_of(each), Remedy::Fix(fix));
        let values =
            if first.assumes_values { "; variables are taken to hold what this repository gives them" } else { "" };
        let finding = Finding { evidence: Some(format!("{}{values}", first.evidence)), ..finding };
        let finding = finding.with_today("without a `moved` block, Terraform destroys the old and creates the new");
        match self.better_home(&first.moved) {
            _ if !first.is_safe => finding.with_note(dismissal()),
            Some(dir) => {
                finding.with_note(format!("to serve every caller of `{dir}`, run `tfmod moved` on that instead"))
            }
            None => finding,
        }
    }

    /// The called module that `moved` stays inside, if that could not be given the block as it is not among the paths.
    fn better_home(&self, Move { from, to }: &Move) -> Option<String> {
        let (call, _) = from.modules.first().filter(|call| to.modules.first() == Some(call))?;
        let (snapshot, dir) = (self.context.snapshot, &self.module.dir);
        let callee = snapshot.module(&snapshot.certain_call(dir, call)?.callee).ok()?;
        callee.files.iter().all(|file| !file.selected).then(|| seen_from(dir, &callee.dir))
    }

    fn insertion(&self, moves: &[Move], moved_file: Option<&File>) -> Edit {
        let (module, snapshot) = (self.module, self.context.snapshot);
        let is_open = |file: &File| file.selected && top_level::obstacle(snapshot, module, file).is_none();
        let anchor = self.declaration(&moves[0].to).filter(|it| module.file(&it.block.file.path).is_some_and(is_open));
        // Each module that links to a file has blocks of its own to get.
        let is_own = |file: &SourceFile| snapshot.source().other_names(&file.path).is_empty();
        if let Some(anchor) = anchor.filter(|it| moved_file.is_none() && is_own(&it.block.file)) {
            return moved::after(anchor.block, moves);
        }
        let usual = top_level::file_for(snapshot, module, "moved", "");
        let file = if is_own(&usual) { usual } else { top_level::new_file(module, "moved") };
        top_level::append(module, &file, &moved::blocks(moves, "  "))
    }

    /// About the instances of one old block.
    fn doubt(&self, doubts: &[&Doubt]) -> Finding {
        let Doubt { old, places, cause } = doubts[0];
        let subject = old.address.blocks().join(".");
        let meant = format!("if the change is meant, put `# tfmod:ignore {NAME}` above this block");
        let (message, advice) = match &places[..] {
            [] => (
                "it is gone, and there are too many new objects of its type to compare".to_owned(),
                "write its `moved` block, or a `removed` block if it is to go".to_owned(),
            ),
            [place] if *cause == Cause::Blocked => (
                format!(
                    "a `moved` block takes {} to {}, which state has already, so Terraform moves nothing and destroys it",
                    shown(&old.declared_at),
                    shown(place)
                ),
                format!("take out what was at {} and apply, before you move anything there; {meant}", shown(place)),
            ),
            [place] if *cause == Cause::Displaced && old.declared_at.blocks() != old.address.blocks() => (
                format!(
                    "{} has what {} had, but `moved` blocks take that to {}",
                    shown(place),
                    shown(&old.declared_at),
                    shown(&old.address)
                ),
                format!("correct those blocks; {meant}"),
            ),
            [_] if *cause == Cause::Displaced => {
                let each = doubts.iter().filter(|it| it.cause == Cause::Displaced);
                let each = each.map(|it| format!("{} has what {} had", shown(&it.places[0]), shown(&it.old.address)));
                (
                    format!("{}, and a `moved` block cannot hand an address from one object to another", some_of(each)),
                    format!("use only addresses that were free, or run `terraform state mv`; {meant}"),
                )
            }
            [place, ..] if has_unknown_key(&old.address) || has_unknown_key(place) => (
                format!(
                    "its instances may now be those of `{}`, under keys that are not known here",
                    place.blocks().join(".")
                ),
                format!("write a `moved` block for each instance that `terraform state list` shows; {}", dismissal()),
            ),
            _ => (
                format!(
                    "{} is gone, and nothing settles whether it is now one of these: {}",
                    shown(&old.address),
                    some_of(places.iter().map(shown))
                ),
                format!("write the `moved` block that is right; {}", dismissal()),
            ),
        };
        let place = self.place(places.first().unwrap_or(&old.address), Some(&old.location));
        Finding::new(subject, place, message, Remedy::Manual(advice))
    }

    /// One for each block, or for the outermost call around it that is gone too.
    fn losses(&self, outcome: &Outcome) -> Vec<Finding> {
        let gone: HashSet<_> = outcome.lost.iter().map(|it| &it.address).collect();
        let outermost = |old: &Object| {
            calls_around(&old.address).find(|call| gone.contains(call)).unwrap_or_else(|| old.address.clone()).blocks()
        };
        let groups = grouped(outcome.lost.iter().filter(|it| it.callee.is_none()), |it| outermost(it));
        let loss = |(block, all): (Vec<_>, Vec<&std::rc::Rc<Object>>)| {
            let addresses: BTreeSet<_> = all.iter().map(|it| without_unknown_keys(&it.declared_at)).collect();
            let message = format!("going to be destroyed: {}", some_of(addresses.iter().map(shown)));
            let advice = "if it has a new address, write a `moved` block; to leave it standing, a `removed` block";
            let (old, dir) = (&all[0].location, &self.module.dir);
            let finding = note(block.join("."), self.place(&all[0].address, Some(old)), message, advice);
            let was_at = format!("{} has it in {}", self.since, seen_from(dir, &old.file.path));
            Finding { evidence: Some(was_at), ..finding }
        };
        groups.into_iter().map(loss).collect()
    }
}

fn note(subject: String, place: Location, message: String, advice: &str) -> Finding {
    Finding { impact: Some(Impact::Info), ..Finding::new(subject, place, message, Remedy::Manual(advice.to_owned())) }
}
