//! What refers to the declarations that are to go, found in one search for all of them.

use std::collections::HashMap;

use super::Choice;
use super::key::{key, shown};
use crate::model::{Declaration, Kind, Module, Snapshot};
use crate::references::{Lineage, Mentions, Target, Written};
use crate::syntax::{Block, ExprKind, FileKind};
use crate::text::{Location, Span};

#[derive(Clone)]
pub struct Reader {
    pub at: Location,
    /// The choice that it is a part of.
    pub choice: Option<usize>,
    /// The declaration that it is in.
    holder: String,
    /// It only holds the name, and cannot be parsed.
    is_doubtful: bool,
}

impl Reader {
    /// One that is not in a declaration of the module.
    pub fn outside(snapshot: &Snapshot, at: Location) -> Self {
        let holder = holder(snapshot, &at).map_or_else(|| "an expression".to_owned(), |holder| shown(&holder));
        Self::named(&holder, at)
    }

    pub fn named(holder: &str, at: Location) -> Self {
        Self { at, choice: None, holder: holder.to_owned(), is_doubtful: false }
    }

    pub fn described(&self, module: &Module) -> String {
        let (holder, place) = (&self.holder, self.at.seen_from(&module.dir));
        match &**holder {
            _ if self.is_doubtful => format!("{holder} may read it at {place}, which cannot be parsed"),
            "moved" | "import" => format!("the `{holder}` block at {place} points at it"),
            _ => format!("{holder} uses it at {place}"),
        }
    }
}

fn holder<'s>(snapshot: &'s Snapshot, at: &Location) -> Option<Declaration<'s>> {
    Declaration::at(snapshot.file(&at.file.path).ok()?, at.span.start)
}

/// The readers of each choice, other than itself. A variable's validation is no reader of that variable.
pub fn of(lineage: &Lineage, choices: &[Choice]) -> Vec<Vec<Reader>> {
    let Lineage { snapshot, home, .. } = *lineage;
    let positions: HashMap<_, _> =
        choices.iter().enumerate().map(|(index, it)| (key(&it.declaration), index)).collect();
    let addresses = || choices.iter().map(|choice| &choice.declaration.address);
    let mentions = Mentions::of_any(lineage, addresses().filter(|address| address.kind() != Kind::Other));
    let mut doubts: HashMap<_, Vec<_>> = HashMap::new();
    for code in &mentions.unparsed {
        for word in code.text().split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)) {
            doubts.entry(word.to_owned()).or_default().push(code);
        }
    }
    let mut others: HashMap<_, Vec<_>> = HashMap::new();
    let moves = addresses().any(|address| address.kind().is_in_state()).then(|| moves(lineage));
    let providers = choices.iter().any(|it| it.declaration.block.kind() == "provider").then(|| providers(lineage));
    for (key, at) in moves.into_iter().chain(providers).flatten() {
        others.entry(key).or_default().push(at);
    }

    let readers_of = |(index, Choice { declaration, .. }): (usize, &Choice)| {
        let address = &declaration.address;
        let certain = mentions.to(address).iter().map(|mention| &mention.name);
        let certain = certain.chain(others.get(&key(declaration)).into_iter().flatten()).map(|at| (at, false));
        let doubtful = doubts.get(address.name()).filter(|_| address.kind() != Kind::Other).into_iter().flatten();
        let reader = |(at, is_doubtful): (&Location, bool)| {
            let holder = holder(snapshot, at);
            let own = holder.as_ref().filter(|_| home.file(&at.file.path).is_some());
            let choice = own.and_then(|holder| positions.get(&key(holder)).copied());
            // Such a block records that something inside a call is gone already.
            let is_past = holder.is_some_and(|holder| holder.block.kind() == "removed");
            (choice != Some(index) && !is_past).then(|| Reader {
                choice,
                is_doubtful,
                ..Reader::outside(snapshot, at.clone())
            })
        };
        certain.chain(doubtful.map(|at| (*at, true))).filter_map(reader).collect()
    };
    choices.iter().enumerate().map(readers_of).collect()
}

/// Each address of the module that a `moved` block, there or in a caller, leads to or into.
fn moves(lineage: &Lineage) -> Vec<(String, Location)> {
    let mut found = Vec::new();
    for module in [lineage.home].into_iter().chain(lineage.callers()) {
        for (block, to) in module.blocks("moved").filter_map(|block| Some((block, block.body.attribute("to")?))) {
            let references = Written::in_blocks([block], ".").references;
            let end = references.iter().find(|reference| to.value.contains(reference.location().span));
            let target = end.and_then(|end| Target::of(lineage.at_home(&module.dir, &end.hops)?));
            found.extend(target.map(|target| (target.address.into(), to.location())));
        }
    }
    found
}

/// Each aliased provider of the module that is chosen by name: by its blocks, and by the calls and test runs that fill it.
fn providers(lineage: &Lineage) -> Vec<(String, Location)> {
    let Lineage { snapshot, home, .. } = *lineage;
    let passed = |block: &Block| {
        let map = block.body.attribute("providers").and_then(|map| map.expr().ok());
        let Some(ExprKind::Object(fields)) = map.map(|map| &map.kind) else { return Vec::new() };
        fields.iter().map(|(inner, outer)| [inner.span, outer.span].map(|it| Location::new(&block.file, it))).collect()
    };
    let files = home.files.iter().map(|file| &**file).chain(snapshot.files_in(&home.dir, FileKind::Query));
    let mut places = Vec::new();
    for Declaration { block, local, .. } in files.flat_map(|file| file.body().blocks()).flat_map(Declaration::all_in) {
        let chosen = block.body.attribute("provider").filter(|_| local.is_none());
        places.extend(chosen.map(|chosen| Location::new(&block.file, chosen.value)));
        places.extend((block.kind() == "module").then(|| passed(block)).into_iter().flatten().map(|[_, outer]| outer));
    }
    let calls = lineage.calls.values().flatten().filter(|call| call.callee == home.dir);
    let tests = snapshot.tests_of(&home.dir);
    let runs = tests.iter().flat_map(|test| &test.runs).filter(|(_, dir)| dir.as_ref() == Some(&home.dir));
    let fillers = calls.flat_map(|call| call.block.layers()).chain(runs.map(|(run, _)| *run));
    places.extend(fillers.flat_map(passed).map(|[inner, _]| inner));

    let named = |at: Location| {
        let name = at.text().trim_matches('"').split('[').next()?.to_owned();
        name.contains('.').then(|| (format!("provider.{name}"), at))
    };
    let mut found: Vec<_> = places.into_iter().filter_map(named).collect();
    // OpenTofu calls an alias's functions as `provider::NAME::ALIAS::FUNCTION`.
    for source in home.files_mentioning("provider::").map(|file| &file.source) {
        for start in memchr::memmem::find_iter(&source.bytes, "provider::") {
            let line = source.text(Span::new(start, source.line(start).end));
            if let [_, name, alias, _] = line.split('(').next().unwrap_or_default().split("::").collect::<Vec<_>>()[..]
            {
                found.push((format!("provider.{name}.{alias}"), Location::new(source, Span::at(start))));
            }
        }
    }
    found
}
