use super::Observed;
use crate::language::emit::{Bindings, Term};
use crate::language::site::{self, applies};
use crate::language::step::{Only, Step};
use crate::language::subject::{Observation, Remark, Subject};
use crate::language::{objects, readers};
use crate::text::Location;

pub fn report(subject: &Subject, step: &Step, advice: &str, only: Option<Only>) -> Observed {
    let mut seen = Vec::new();
    let mut consider =
        |at: Location, bindings: &Bindings, message: String, advice: &str| match applies(step, bindings, &at) {
            Ok(holds) => {
                seen.extend(holds.then(|| Observation::Report(Remark { at, message, advice: advice.to_owned() })))
            }
            Err(remark) => seen.push(Observation::Unhandled(remark)),
        };
    let Some(first) = step.path.first() else {
        // Two reports on one block differ only in what they say, and a finding's message is part of its identity.
        let (gist, rest) = advice.split_once(". ").unwrap_or((advice.trim_end_matches('.'), "deal with it by hand"));
        consider(subject.resource.block.header(), &Bindings::new(subject), gist.to_owned(), rest);
        return Ok(seen);
    };
    let wants_written = matches!(only, None | Some(Only::Written));
    for site in site::sites(subject, step).iter().filter(|_| wants_written).flat_map(|site| site.cases(step)) {
        consider(site.location(), &site.bindings(subject), format!("`{}` needs a look", step.dotted()), advice);
    }
    for site in if wants_written { objects::written(subject, step)? } else { Vec::new() } {
        consider(site.location(), &site.bindings(subject), format!("`{}` needs a look", step.dotted()), advice);
    }
    let of_reads = || {
        let old = if step.path.len() == 1 { Term::of(&subject.resource.items(first)) } else { Term::Absent };
        Bindings::new(subject).with("old", old)
    };
    for (read, at) in if only == Some(Only::Written) { Vec::new() } else { subject.uses().reads_of(&step.path) } {
        if only == Some(Only::Indexed) && !read.is_indexed_after(at[at.len() - 1]) {
            continue;
        }
        consider(readers::place(read, &at), &of_reads(), format!("`{}` is read here", step.dotted()), advice);
    }
    for remark in readers::hidden(subject, step, advice) {
        consider(remark.at, &of_reads(), remark.message, &remark.advice);
    }
    Ok(seen)
}
