//! Guarantee 9: a definition still reads what it read, unless the fix says that it drops it.

use std::collections::{HashMap, HashSet};

use bstr::ByteSlice;

use super::difference::Difference;
use crate::engine::landed::Breach;
use crate::model::Kind;
use crate::references::Written;

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, landed } = difference;
    let still_read: HashSet<_> =
        new.code.iter().flat_map(|code| code.written.reads().map(|read| (&code.holder, read))).collect();
    let deleted = difference.deleted();
    let erased = old
        .code
        .iter()
        .filter(|code| !deleted.contains(&*code.holder))
        .flat_map(|code| code.written.reads().map(|read| (&code.holder, read)));
    let lost: Vec<_> = erased.filter(|read| !still_read.contains(read) && !read.1.starts_with("self.")).collect();
    if lost.is_empty() {
        return Vec::new();
    }
    // A new declaration may have taken over a part of any other, or all of it under a new name.
    let fresh: HashSet<_> = new.only_here(old).map(|declaration| &declaration.address).collect();
    let inherited: HashSet<_> =
        still_read.iter().filter(|(holder, _)| fresh.contains(holder)).map(|(_, read)| read).collect();
    let mut discarded: HashMap<&str, Vec<&[u8]>> = HashMap::new();
    for (edit, holder) in landed.iter().flat_map(|fix| &fix.edits).filter(|(edit, _)| edit.discards) {
        let holder = holder.as_ref().filter(|_| !edit.deletes_file).map_or("", |holder| holder.name());
        discarded.entry(holder).or_default().push(edit.file.slice(edit.span));
    }

    let mut breaches = Vec::new();
    for (holder, read) in lost.iter().filter(|(_, read)| !inherited.contains(read)) {
        let is_gone = || read.kind() != Kind::Other && new.module.declarations(read).is_empty();
        // A holder is matched by its name, since an earlier fix may have changed its type.
        let is_dropped = || {
            [holder.name(), ""]
                .iter()
                .filter_map(|name| discarded.get(name))
                .flatten()
                .any(|text| text.contains_str(read.name()))
        };
        let is_read_elsewhere = || {
            let Written { references, unparsed } =
                Written::in_declarations(new.module.declarations(holder), read.name());
            !unparsed.is_empty()
                || references.iter().any(|reference| reference.target().is_some_and(|target| target.address == *read))
        };
        if !is_gone() && !is_dropped() && !is_read_elsewhere() {
            breaches.push(difference.breach(&[holder], read, format!("stop {holder} from reading `{read}`")));
        }
    }
    breaches
}
