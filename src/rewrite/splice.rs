//! What edits make of the code.

use std::sync::Arc;

use super::{align, deletion};
use crate::model::Snapshot;
use crate::text::{Edit, Shifts, SourceFile};

/// The file of `edits`, which are in order, after them. `shifts` gain the way there.
pub fn spliced(edits: &[Edit], shifts: &mut Vec<Shifts>) -> Arc<SourceFile> {
    let before = &edits[0].file;
    let (after, step) = before.splice(edits);
    shifts.push(step);
    if edits.iter().any(|edit| edit.deletes_file) {
        SourceFile::absent(&before.path)
    } else {
        align::realign(before, after, shifts)
    }
}

/// `snapshot` after `edits`, as one pass of the engine would leave it. `Err` has one that starts inside another.
pub fn applied<'e>(snapshot: &Snapshot, edits: &'e [Edit]) -> Result<Snapshot, &'e Edit> {
    if let Some(edit) = overlap(edits) {
        return Err(edit);
    }
    let mut sorted = edits.to_vec();
    sorted.sort_by(|a, b| (&a.file.path, a.span).cmp(&(&b.file.path, b.span)));
    sorted.dedup_by(|one, other| one.is_same_as(other));
    let files = sorted.chunk_by(|one, other| one.file.path == other.file.path).map(<[_]>::to_vec);
    Ok(snapshot.with(deletion::tidied(files, snapshot).iter().map(|edits| spliced(edits, &mut Vec::new()))))
}

/// An edit that starts inside another. One that is repeated lands once.
pub fn overlap(edits: &[Edit]) -> Option<&Edit> {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by(|a, b| (a.file.path.as_os_str(), a.span).cmp(&(b.file.path.as_os_str(), b.span)));
    let clashes = |pair: &&[&Edit]| {
        let (first, next) = (pair[0], pair[1]);
        next.span.start < first.span.end && first.file.path == next.file.path && !first.is_same_as(next)
    };
    edits.windows(2).find(clashes).map(|pair| pair[1])
}
