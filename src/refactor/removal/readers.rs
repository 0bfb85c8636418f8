//! What refers to the declarations that are to go, found in one search for all of them.

use std::collections::HashMap;

use super::Choice;
use super::key::{key, shown};
use crate::model::{Declaration, Kind, Module, ProviderRole, Snapshot};
use crate::prose::names_in;
use crate::references::{Lineage, Mentions, Target, Written};
use crate::text::Location;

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
        for word in names_in(&code.text()) {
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
    let needs = lineage.provider_mentions().into_iter().filter(|it| it.is_use() || it.role == ProviderRole::Filled);
    needs.filter(|it| it.config.alias.is_some()).map(|it| (it.config.address().into(), it.at)).collect()
}
