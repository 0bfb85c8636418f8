//! The places where the modules above read an output.

use std::collections::{BTreeSet, HashMap};

use super::sites::Sites;
use crate::model::{Call, Context, Module};
use crate::prose::{count, excerpt};
use crate::references::{References, Uses};
use crate::text::Location;

/// What a caller does with the outputs of one call.
pub struct Taken {
    is_certain: bool,
    /// By output, each with whether it may read something else too.
    reads: HashMap<String, Vec<(Location, bool)>>,
    /// Where the call's whole value is handed on.
    escapes: Vec<Location>,
    unified: Option<Location>,
    unparsed: Vec<Location>,
}

impl Taken {
    /// One for each call that may name `home`.
    pub fn from_module(home: &Module, context: Context) -> Vec<Self> {
        let mut all = Vec::new();
        for calls in context.snapshot.possible_calls_to(&home.dir).chunk_by(Call::has_same_caller) {
            let blocks: Vec<_> = calls.iter().map(|call| call.block.clone()).collect();
            let references = References::of(context, calls[0].caller, &blocks);
            all.extend(calls.iter().map(|call| Self::new(call, references.to(&call.block.address()))));
        }
        all
    }

    fn new(call: &Call, uses: &Uses) -> Self {
        let mut reads: HashMap<_, Vec<_>> = HashMap::new();
        for (read, hops) in uses.reads_of(&["*"]) {
            let hop = &read.hops[hops[0]];
            reads.entry(hop.name.clone().unwrap_or_default()).or_default().push((hop.name_location(), read.is_shared));
        }
        let (escapes, unified) = (uses.escapes_of(&["*"]).cloned().collect(), uses.unified.first().cloned());
        Self { is_certain: call.is_certain, reads, escapes, unified, unparsed: uses.unparsed.clone() }
    }
}

pub fn find(sites: &mut Sites, taken: &[Taken]) {
    let (name, mut escapes) = (sites.old.name(), BTreeSet::new());
    for call in taken {
        for (at, is_shared) in call.reads.get(name).into_iter().flatten() {
            if *is_shared {
                sites.block(at, format!("this may read `{name}` from something else too; read it from each source by itself, then run this again"));
                continue;
            }
            let cost = (!call.is_certain).then(|| {
                format!("{} reads a call whose `source` is computed, and may name another module", sites.place(at))
            });
            sites.costs.extend(cost);
            sites.rename(at.clone());
        }
        if let Some(new) = sites.new.map(|new| new.name()) {
            let advice = format!("this reads `{new}` already, and would start to get this output; choose another name");
            call.reads.get(new).into_iter().flatten().for_each(|(at, _)| sites.block(at, &advice));
        }
        if let Some(at) = call.unified.as_ref().map(|at| sites.place(at)) {
            sites.costs.push(format!("{at} needs the module's outputs to match those of something else"));
        }
        let handed_on = |at: &Location| format!("handed on by `{}` at {}", excerpt(&at.text()), sites.place(at));
        escapes.extend(call.escapes.iter().map(handed_on));
        call.unparsed.iter().filter(|code| code.text().contains(name)).for_each(|code| sites.unparsed(code));
    }
    if !escapes.is_empty() {
        let places = count(escapes.len(), "place");
        sites.costs.push(format!(
            "the module's whole value is handed on in {places}; what reads `{name}` there must change too"
        ));
    }
    sites.notes.extend(escapes);
    sites.notes.push(format!(
        "change `terraform output {name}`, readers of remote state and callers in other repositories yourself"
    ));
}
