//! Checks on the result of a pass. A failure means a faulty codemod, and leaves the module alone.

use std::collections::HashMap;

use crate::finding::Finding;
use crate::limits;
use crate::syntax::{File, lexer};
use crate::text::{Edit, Problem, SourceFile, Span};

/// `edits` are in order. Only those of one fix can overlap, as the batch keeps fixes apart.
pub fn check_disjoint(edits: &[Edit]) -> Result<(), Problem> {
    match edits.windows(2).find(|pair| pair[1].span.start < pair[0].span.end) {
        Some([first, ..]) => {
            Err(Problem::at(&first.file, first.span.start, "a fix would edit this text twice; make the change by hand"))
        }
        _ => Ok(()),
    }
}

/// `edits` are in order, and turned `before` into `after`.
pub fn check(before: &SourceFile, edits: &[Edit], after: &SourceFile) -> Result<(), Problem> {
    if after.bytes.len() > limits::FILE_BYTES {
        return Err(Problem::new(
            &before.path,
            format!("the fixes grow the file past the limit of {} MiB", limits::FILE_BYTES >> 20),
        ));
    }
    lexer::check_balance(after).map_err(unreadable)?;
    // Blanks do not count, since a comment of several lines may be reindented.
    let words = |file: &SourceFile, comment: Span| -> Vec<u8> {
        file.slice(comment).iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
    };
    let mut surviving: HashMap<Vec<u8>, usize> = HashMap::new();
    lexer::comments(after, after.whole()).for_each(|comment| *surviving.entry(words(after, comment)).or_default() += 1);
    let is_discarded = |comment: &Span| {
        let holder = edits[..edits.partition_point(|edit| edit.span.start <= comment.start)].last();
        holder.is_some_and(|edit| edit.discards && edit.span.contains(*comment))
    };
    for comment in lexer::comments(before, before.whole()).filter(|comment| !is_discarded(comment)) {
        match surviving.get_mut(&words(before, comment)) {
            Some(left @ 1..) => *left -= 1,
            _ => {
                return Err(Problem::at(
                    before,
                    comment.start,
                    "a fix would lose or alter this comment; move it and run again",
                ));
            }
        }
    }
    Ok(())
}

pub fn check_readable(file: &File) -> Result<(), Problem> {
    file.problem().cloned().map(unreadable).map_or(Ok(()), Err)
}

fn unreadable(problem: Problem) -> Problem {
    Problem { message: format!("a fix would leave the file unreadable ({})", problem.message), ..problem }
}

pub fn unsettled(last: &Finding) -> Problem {
    let Finding { codemod, subject, .. } = last;
    last.location.problem(format!(
        "`{codemod}` still changes {subject} after {} passes; steps may be undoing each other",
        limits::PASSES
    ))
}
