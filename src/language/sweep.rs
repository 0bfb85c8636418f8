//! Runs steps once each, in order, on a draft of one block, so that all of them make one change or none.

use std::sync::Arc;

use super::step::Step;
use super::subject::{Change, Observation, Remark, Subject};
use crate::finding::Safety;
use crate::model::Resource;
use crate::rewrite::comments;
use crate::syntax::{Block, File, lexer, outline};
use crate::text::{Edit, Location, SourceFile, Span};

/// Runs one step. It is passed in, since a verb may itself sweep.
pub type Run = fn(&Subject, &Step) -> Vec<Observation>;

pub struct Swept {
    /// The draft after the steps.
    pub draft: Arc<SourceFile>,
    /// What the steps did, together. Its edits are those outside the draft.
    pub change: Option<Change>,
    /// A step removed something.
    pub discards: bool,
}

/// `code` is one block. `address` is what the module calls it, and `at` stands for any place inside it, unless `code`
/// starts there and is still as it was written.
pub fn sweep(
    subject: &Subject,
    address: &str,
    code: &[u8],
    steps: &[Step],
    at: &Location,
    run: Run,
) -> Result<Swept, Remark> {
    let block = Location::new(&subject.resource.block.file, subject.resource.block.span());
    let mut swept = Swept { draft: SourceFile::draft(block, code), change: None, discards: false };
    let unreadable = || Remark {
        at: at.clone(),
        message: "its steps do not fit together here".to_owned(),
        advice: "make the change by hand".to_owned(),
    };
    let mut body = outline(&swept.draft).map_err(|_| unreadable())?;
    for step in steps {
        let resource = Resource::new(body.blocks().next().ok_or_else(unreadable)?);
        let mut inside = Vec::new();
        for seen in run(&Subject { pass: subject.pass, resource: &resource, address: address.to_owned() }, step) {
            let real = |place: Location| match Arc::ptr_eq(&place.file, &swept.draft) {
                true if at.file.bytes[at.span.start..].starts_with(&swept.draft.bytes) => {
                    Location::new(&at.file, Span::new(at.span.start + place.span.start, at.span.start + place.span.end))
                }
                true => at.clone(),
                false => place,
            };
            let mut change = match seen {
                Observation::Change(change) => Change { at: real(change.at), ..change },
                Observation::Report(remark) | Observation::Unhandled(remark) => {
                    return Err(Remark { at: real(remark.at), ..remark });
                }
            };
            inside.extend(change.edits.extract_if(.., |edit| Arc::ptr_eq(&edit.file, &swept.draft)));
            swept.change = Some(match swept.change {
                Some(earlier) => merged(earlier, change),
                None => change,
            });
        }
        if inside.iter().any(comments::may_hold_one) {
            // Only the draft knows where they stood.
            let all: Vec<_> = lexer::comments(&swept.draft, swept.draft.whole()).collect();
            let rescues = comments::kept(&inside, false, &File::new(swept.draft.clone(), true), &all);
            inside.splice(0..0, rescues);
        }
        inside.sort_by_key(|edit| edit.span);
        if inside.windows(2).any(|pair| pair[1].span.start < pair[0].span.end) {
            return Err(unreadable());
        }
        if !inside.is_empty() {
            swept.discards |= inside.iter().any(|edit| edit.discards);
            swept.draft = swept.draft.splice(&inside).0;
            body = outline(&swept.draft).map_err(|_| unreadable())?;
        }
    }
    Ok(swept)
}

pub fn merged(mut all: Change, next: Change) -> Change {
    if !all.summary.split("; ").any(|known| known == next.summary) {
        all.summary = format!("{}; {}", all.summary, next.summary);
    }
    all.edits.extend(next.edits);
    all.notes.extend(next.notes);
    all.roots.extend(next.roots);
    all.retires = all.retires.or(next.retires);
    all.suits_legacy_syntax &= next.suits_legacy_syntax;
    all.terraform = all.terraform.max(next.terraform);
    all.safety = match next.safety {
        Safety::Unsafe { cost } if !matches!(&all.safety, Safety::Unsafe { cost: known } if known.contains(&cost)) => {
            all.safety.and_cost(cost)
        }
        _ => all.safety,
    };
    all
}

/// The steps of an `atomic` selector.
pub fn atomically(subject: &Subject, steps: &[Step], run: Run) -> Option<Observation> {
    if let Some(layer) = subject.resource.overrides.first() {
        return overridden(subject, layer, steps, run);
    }
    let block = subject.resource.block;
    let (file, at) = (&block.file, block.header());
    let span = Span::new(
        block.key.span.start,
        crate::rewrite::layout::trailing_end(file, block.braces.end).unwrap_or(block.braces.end),
    );
    let Swept { draft, change, discards } = match sweep(subject, &subject.address, file.slice(span), steps, &at, run) {
        Ok(swept) => swept,
        Err(remark) => return Some(Observation::Report(remark)),
    };
    let mut change = change?;
    change.edits.extend(Edit::between(&Location::new(file, span), &draft).map(|edit| Edit { discards, ..edit }));
    Some(Observation::Change(change))
}

/// A draft is one block, so of a definition with an override it can only be said whether a step has work to do.
fn overridden(subject: &Subject, layer: &Block, steps: &[Step], run: Run) -> Option<Observation> {
    let mut seen = steps.iter().flat_map(|step| run(subject, step));
    let first = match seen.next()? {
        Observation::Change(change) => change,
        Observation::Report(remark) | Observation::Unhandled(remark) => return Some(Observation::Report(remark)),
    };
    let Change { message, summary, .. } = seen.fold(first, |all, next| match next {
        Observation::Change(next) => merged(all, next),
        _ => all,
    });
    let advice = format!("it is overridden at {}; merge the two and run again, or by hand: {summary}", layer.header());
    Some(Observation::Report(Remark { at: subject.resource.block.header(), message, advice }))
}
