//! The providers that a root module's changes leave behind, and getting their successors in the copy.

use std::{fs, io};

use super::copy::PrivateCopy;
use super::roots::Root;
use super::terraform::{Obstacle, Terraform};
use crate::engine::FileChange;
use crate::model::{Locked, Snapshot, Version};
use crate::prose::series;
use crate::syntax::{File, LOCK_FILE};
use crate::text::SourceFile;

/// A locked provider that the changed constraints rule out.
pub struct Outgrown {
    source: String,
    locked: Version,
}

/// The providers in the copy once it has the changes.
pub struct Upgraded {
    /// Of the copy's own lock file. Both versions are installed, and this chooses between them.
    pub lock: FileChange,
    /// Such as `hashicorp/aws 6.46.0 in place of 5.100.0`.
    pub summary: String,
}

pub fn outgrown(root: &Root, changes: &[FileChange], before: &Snapshot) -> Vec<Outgrown> {
    let Some(lock) = before.module(&root.dir).ok().and_then(|module| module.lock_file.as_ref()) else {
        return Vec::new();
    };
    let after = before.with(changes.iter().map(|change| change.after.clone()));
    let outgrown = |locked: Locked| {
        let source = locked.source();
        let is_allowed = |snapshot: &Snapshot| {
            let mut named =
                snapshot.tree_with_tests(&root.dir).into_iter().flat_map(|module| module.requirements().providers());
            named.all(|named| named.source != source || named.constraint.allows(locked.version))
        };
        (is_allowed(before) && !is_allowed(&after)).then(|| Outgrown { source: source.clone(), locked: locked.version })
    };
    Locked::all_in(lock).filter_map(outgrown).collect()
}

/// Does what `init -upgrade` would, for `outgrown` alone: it takes them out of the lock file, and `init` chooses again.
pub fn upgrade(
    outgrown: &[Outgrown],
    terraform: &Terraform,
    changes: &[FileChange],
    copy: &PrivateCopy,
) -> io::Result<Result<Upgraded, Obstacle>> {
    let path = terraform.working_dir().join(LOCK_FILE);
    let read = || fs::read(&path).map(|bytes| File::new(SourceFile::new(&path, bytes), false));
    let old = read()?;
    let mut rest = old.source.bytes.clone();
    for locked in Locked::all_in(&old).filter(|locked| outgrown.iter().any(|it| it.source == locked.source())) {
        rest[locked.block.span().range()].fill(b' ');
    }
    let unlocked = FileChange { path: path.clone(), before: old.source.clone(), after: SourceFile::new(&path, rest) };
    let with_unlocked = [changes, std::slice::from_ref(&unlocked)].concat();
    let new = match copy.with_changes(&with_unlocked, || terraform.install_providers().map(|()| read()))? {
        Ok(lock) => lock?,
        Err(obstacle) => {
            let names = series(outgrown.iter().map(|it| &it.source));
            return Ok(Err(format!("the changes need another version of {names}, and {obstacle}")));
        }
    };

    let successor = |Outgrown { source, locked }: &Outgrown| match Locked::all_in(&new)
        .find(|it| it.source() == *source)
    {
        Some(now) if now.version != *locked => Ok(format!("{source} {} in place of {locked}", now.version)),
        _ => Err(format!("the changes need another version of {source}, and `{} init` locked none", terraform.name())),
    };
    let successors: Result<Vec<_>, _> = outgrown.iter().map(successor).collect();
    let lock = FileChange { after: new.source.clone(), ..unlocked };
    Ok(successors.map(|successors| Upgraded { lock, summary: series(successors) }))
}
