//! Guarantees 1 to 3, on each file that a pass changes.

use std::collections::HashMap;

use crate::engine::landed::{Breach, Culprit, Landed, NEVER_SETTLES};
use crate::limits;
use crate::rewrite::comments::{is_directive, words};
use crate::rewrite::splice::spliced;
use crate::syntax::{File, lexer};
use crate::text::{Edit, SourceFile, Span};

/// `edits` are in order, and gave `after`, or deleted their file. The error follows "it would".
pub fn check_text(edits: &[Edit], after: Option<&File>) -> Result<(), String> {
    let (before, mut surviving) = (&edits[0].file, HashMap::<_, usize>::new());
    if let Some(after @ File { source, .. }) = after {
        if source.bytes.len() > limits::FILE_BYTES {
            return Err(format!("grow {} past the limit of {} MiB", source.name(), limits::FILE_BYTES >> 20));
        }
        if let Some(problem) = after.problem() {
            return Err(format!("leave {} unreadable ({})", source.name(), problem.message));
        }
        lexer::comments(source, source.whole())
            .for_each(|comment| *surviving.entry(words(source.slice(comment))).or_default() += 1);
    }
    if edits.iter().all(|edit| edit.relocates) {
        return Ok(());
    }
    // What a safe fix discards has been written again already, except where the whole file goes.
    let may_go = |comment: &Span| {
        let holder = edits[..edits.partition_point(|edit| edit.span.start <= comment.start)].last();
        holder.is_some_and(|edit| {
            let is_dropped = edit.deletes.is_some() || edit.discards && !edit.deletes_file;
            edit.span.contains(*comment) && (is_dropped || is_directive(before, *comment))
        })
    };
    let reworded: Vec<_> = edits.iter().filter(|edit| edit.rewords_comment).map(|edit| edit.span).collect();
    let must_stay = |comment: &Span| !may_go(comment) && !reworded.iter().any(|words| comment.contains(*words));
    for comment in lexer::comments(before, before.whole()).filter(must_stay) {
        match surviving.get_mut(&words(before.slice(comment))) {
            Some(left @ 1..) => *left -= 1,
            _ => {
                return Err(format!(
                    "lose or alter the comment at {}:{}",
                    before.name(),
                    before.cited_line(comment.start)
                ));
            }
        }
    }
    Ok(())
}

/// Which of the fixes from `first` on broke `file`: each that does so alone, or else all but the first.
pub fn blame_text(file: &SourceFile, landed: &[Landed], first: usize, reason: String) -> Vec<Breach> {
    let (mut breaches, mut innocent) = (Vec::new(), Vec::new());
    for (index, fix) in landed.iter().enumerate().skip(first) {
        let mut edits: Vec<_> =
            fix.edits.iter().map(|(edit, _)| edit).filter(|edit| edit.file.path == file.path).cloned().collect();
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|a, b| (a.span, &a.text) == (b.span, &b.text));
        if edits.is_empty() {
            continue;
        }
        let after = Some(File::new(spliced(&edits, &mut Vec::new()), true)).filter(|after| !after.source.is_absent());
        match check_text(&edits, after.as_deref()) {
            _ if fix.is_running_away(landed) => breaches.push(Breach::of(Culprit::Fix(index), NEVER_SETTLES)),
            Err(reason) => breaches.push(Breach::of(Culprit::Fix(index), reason)),
            Ok(()) => innocent.push(index),
        }
    }
    if breaches.is_empty() {
        let spared = usize::from(innocent.len() > 1);
        breaches.extend(innocent[spared..].iter().map(|&index| Breach::of(Culprit::Fix(index), reason.clone())));
    }
    breaches
}
