//! Every place where an address is written: in its module and that module's queries, in the `import` and `removed`
//! blocks of the modules above it, and in the tests of them all.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::hop::Hop;
use super::scope::Role;
use super::written::{Target, Written};
use crate::model::{Address, Call, Kind, Module, ProviderMention, ProviderRole, Reach, Snapshot, Test};
use crate::syntax::FileKind;
use crate::text::Location;

/// A module, and the modules that lead to it.
pub struct Lineage<'s> {
    pub snapshot: &'s Snapshot,
    pub home: &'s Module,
    /// Each of them with its calls that lead home.
    pub calls: BTreeMap<PathBuf, Vec<Call<'s>>>,
}

impl<'s> Lineage<'s> {
    pub fn of(snapshot: &'s Snapshot, home: &'s Module) -> Self {
        Self { snapshot, home, calls: snapshot.ancestry(&home.dir, Reach::Repository) }
    }

    /// For what no other module can name.
    pub fn alone(snapshot: &'s Snapshot, home: &'s Module) -> Self {
        Self { snapshot, home, calls: BTreeMap::from([(home.dir.clone(), Vec::new())]) }
    }

    pub fn callers(&self) -> impl Iterator<Item = &'s Module> {
        self.calls
            .values()
            .filter_map(|calls| calls.first())
            .map(|call| call.caller)
            .filter(|caller| caller.dir != self.home.dir)
    }

    /// The tests of each module, with the directory of that module.
    pub fn tests(&self) -> impl Iterator<Item = (Test<'s>, &Path)> {
        self.calls.keys().flat_map(|dir| self.snapshot.tests_of(dir).into_iter().map(move |test| (test, dir.as_path())))
    }

    /// What is left of an object's address, written in `dir`, once its `module.` steps have led home.
    pub fn at_home<'h>(&self, dir: &Path, hops: &'h [Hop]) -> Option<&'h [Hop]> {
        if dir == self.home.dir {
            return Some(hops);
        }
        let target = Target::of(hops).filter(|target| target.address.kind() == Kind::Module)?;
        let call = self.calls.get(dir)?.iter().find(|call| call.block.name() == target.address.name())?;
        self.at_home(&call.callee, target.past_key())
    }

    /// Every mention of one of home's provider configurations: there, in its queries, and in the calls and test runs
    /// that fill it.
    pub fn provider_mentions(&self) -> Vec<ProviderMention> {
        let Self { snapshot, home, .. } = *self;
        let queries = snapshot.files_in(&home.dir, FileKind::Query).into_iter().flat_map(|file| file.body().blocks());
        let own = home.provider_mentions().into_iter().chain(queries.flat_map(ProviderMention::in_block));
        let calls = self.calls.values().flatten().filter(|call| call.callee == home.dir);
        let tests = snapshot.tests_of(&home.dir);
        let runs = tests.iter().flat_map(|test| &test.runs).filter(|(_, dir)| dir.as_ref() == Some(&home.dir));
        // Overrides and twins count too.
        let layers = calls.flat_map(|call| call.caller.declarations(&call.block.address()));
        let fillers = layers.map(|layer| layer.block).chain(runs.map(|(run, _)| *run));
        let filled = fillers.flat_map(ProviderMention::in_block).filter(|it| it.role == ProviderRole::Filled);
        own.filter(|it| it.role != ProviderRole::Filled).chain(filled).collect()
    }

    /// Whether one of `modules`, other than home, has `address` too. A remote one may.
    pub fn has_namesake<'d>(&self, modules: impl IntoIterator<Item = Option<&'d Path>>, address: &Address) -> bool {
        let declares =
            |dir: &Path| self.snapshot.module(dir).is_ok_and(|module| !module.declarations(address).is_empty());
        modules.into_iter().any(|dir| dir.is_none_or(|dir| dir != self.home.dir && declares(dir)))
    }
}

#[derive(Clone)]
pub struct Mention {
    pub type_name: Option<Location>,
    pub name: Location,
    /// The step after the address, such as a key.
    pub next: Option<Hop>,
    /// It is in a part of a test that also serves another module with that address.
    pub is_shared: bool,
}

#[derive(Default)]
pub struct Mentions {
    by_address: HashMap<Address, Vec<Mention>>,
    /// Expressions that hold the word and cannot be parsed.
    pub unparsed: Vec<Location>,
}

impl Mentions {
    /// The mentions that hold `word`, which is a name or a type.
    pub fn of(lineage: &Lineage, word: &str) -> Self {
        let (mut mentions, home) = (Self::default(), lineage.home);
        let queries = lineage.snapshot.files_in(&home.dir, FileKind::Query);
        let blocks = home.files_mentioning(word).chain(queries).flat_map(|file| file.body().blocks());
        mentions.add(lineage, &home.dir, Written::in_blocks(blocks, word), &[]);
        for caller in lineage.callers() {
            let blocks = caller.blocks_of_files_mentioning(word);
            let blocks = blocks.filter(|block| matches!(block.kind(), "import" | "removed"));
            mentions.add(lineage, &caller.dir, Written::in_blocks(blocks, word), &[]);
        }
        for (test, dir) in lineage.tests() {
            let rival = Vec::from_iter(test.rival.map(Some));
            let runs = test.runs.iter().filter(|(_, tested)| tested.as_deref() == Some(dir));
            mentions.add(lineage, dir, Written::in_blocks(runs.map(|(run, _)| *run), word), &rival);
            let served: Vec<_> = test.modules().into_iter().chain(rival).collect();
            mentions.add(lineage, dir, Written::in_blocks(test.shared(), word), &served);
        }
        mentions
    }

    /// The mentions of `addresses`, and perhaps of others, from one search.
    pub fn of_any<'a>(lineage: &Lineage, addresses: impl IntoIterator<Item = &'a Address>) -> Self {
        let mut words = addresses.into_iter().map(Address::word);
        let Some(first) = words.next() else { return Self::default() };
        Self::of(lineage, if words.all(|word| word == first) { first } else { "" })
    }

    /// `written` is in the module in `dir`, or in a test of it that also serves `others`.
    fn add(&mut self, lineage: &Lineage, dir: &Path, written: Written, others: &[Option<&Path>]) {
        let is_home = dir == lineage.home.dir;
        for reference in &written.references {
            let hops = match reference.role {
                Role::Moved => None,
                Role::Object => lineage.at_home(dir, &reference.hops),
                _ => is_home.then_some(&reference.hops[..]),
            };
            let Some(Target { address, spelling, rest }) = hops.and_then(Target::of) else { continue };
            let [.., before_name, name] = spelling else { continue };
            self.by_address.entry(address.clone()).or_default().push(Mention {
                type_name: address.kind().is_typed().then(|| before_name.name_location()),
                name: name.name_location(),
                next: rest.first().cloned(),
                is_shared: is_home && lineage.has_namesake(others.iter().copied(), &address),
            });
        }
        self.unparsed.extend(written.unparsed);
    }

    pub fn to(&self, address: &str) -> &[Mention] {
        self.by_address.get(address).map_or(&[], Vec::as_slice)
    }
}
