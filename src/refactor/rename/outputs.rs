//! The places where the modules above read an output.

use std::collections::BTreeSet;

use super::sites::Sites;
use crate::model::{Call, Context};
use crate::prose::{count, excerpt};
use crate::references::References;

pub fn find(sites: &mut Sites, context: Context) {
    let (name, calls) = (sites.old.name(), context.snapshot.possible_calls_to(&sites.lineage.home.dir));
    let mut escapes = BTreeSet::new();
    for calls in calls.chunk_by(Call::has_same_caller) {
        let blocks: Vec<_> = calls.iter().map(|call| call.block.clone()).collect();
        let references = References::of(context, calls[0].caller, &blocks);
        for call in calls {
            let uses = references.to(&call.block.address());
            for (read, hops) in uses.reads_of(&[name]) {
                let at = read.hops[hops[0]].name_location();
                if read.is_shared {
                    sites.block(&at, format!("this may read `{name}` from something else too; read it from each source by itself, then run this again"));
                    continue;
                }
                let cost = (!call.is_certain).then(|| {
                    format!("{} reads a call whose `source` is computed, and may name another module", sites.place(&at))
                });
                sites.costs.extend(cost);
                sites.rename(at);
            }
            let new = sites.new.map(|new| new.name()).unwrap_or_default();
            for (read, hops) in uses.reads_of(&[new]).into_iter().filter(|_| !new.is_empty()) {
                let advice =
                    format!("this reads `{new}` already, and would start to get this output; choose another name");
                sites.block(&read.hops[hops[0]].name_location(), advice);
            }
            if let Some(unified) = uses.unified.first() {
                sites.costs.push(format!(
                    "{} needs the module's outputs to match those of something else",
                    sites.place(unified)
                ));
            }
            escapes.extend(
                uses.escapes_of(&[name])
                    .map(|at| format!("handed on by `{}` at {}", excerpt(&at.text()), sites.place(at))),
            );
            uses.unparsed.iter().filter(|code| code.text().contains(name)).for_each(|code| sites.unparsed(code));
        }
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
