//! Turning a plan into a git tree, in a sparse clone.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use bstr::ByteSlice;

use super::git;
use crate::engine::{FileChange, Plan};
use crate::report::relative;
use crate::text::Problem;
use crate::workspace::write;

/// Writes `plan` in the clone at `root`, and gives the id of the resulting tree. None if nothing changes.
pub fn write(root: &Path, plan: &mut Plan) -> Result<Option<String>> {
    if plan.changes().any(|change| change.before.is_absent()) {
        refuse_misplaced_files(root, plan)?;
    }
    write::write_plan(plan);
    if plan.changes().next().is_none() {
        return Ok(None);
    }
    let paths = bstr::join("\0", plan.changes().map(|change| change.path.as_os_str().as_encoded_bytes()));
    git::local(root, &["update-index", "--add", "--remove", "-z", "--stdin"], &paths)?;
    git::object_id(root, &["write-tree", "--missing-ok"], b"").map(Some)
}

/// The disk lacks what was not checked out, so only the index knows whether a new file's path is free. That also keeps
/// it from going through a symlink or into a submodule.
fn refuse_misplaced_files(root: &Path, plan: &mut Plan) -> Result<()> {
    let listing = git::local(root, &["ls-files", "-z"], b"")?;
    let tracked: HashSet<_> = listing.split_str("\0").filter(|path| !path.is_empty()).collect();
    let is_misplaced = |change: &&FileChange| {
        let path = relative(&change.path, root);
        let is_taken =
            |path: &Path| tracked.contains(bstr::join("/", path.iter().map(|part| part.as_encoded_bytes())).as_slice());
        let leaves_the_tree = path.iter().any(|part| part == ".." || part.eq_ignore_ascii_case(".git"));
        change.before.is_absent() && (leaves_the_tree || path.ancestors().any(is_taken))
    };
    plan.change_sets.retain(|set| {
        let Some(misplaced) = set.changes.iter().find(is_misplaced) else { return true };
        plan.problems
            .push(Problem::new(&misplaced.path, "not written: the repository has no room for a new file here"));
        false
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::engine::ChangeSet;
    use crate::text::SourceFile;

    #[test]
    fn the_tree_gains_and_loses_files_and_keeps_those_that_are_not_checked_out() {
        let dir = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(dir.path()).unwrap();
        let git = |line: &str| git::object_id(&root, &line.split(' ').collect::<Vec<_>>(), b"").unwrap();
        git("init --quiet");
        ["gone.tf", "unseen.md"].iter().for_each(|name| fs::write(root.join(name), "old").unwrap());
        git("add gone.tf unseen.md");
        fs::create_dir_all(root.join(".git/info")).unwrap();
        fs::write(root.join(".git/info/sparse-checkout"), "*.tf\n").unwrap();
        git(&format!("read-tree --reset -u {}", git("write-tree")));
        assert!(!root.join("unseen.md").exists());

        let created = |name: &str| {
            let path = root.join(name);
            FileChange { before: SourceFile::absent(&path), after: SourceFile::new(&path, "old"), path }
        };
        let sets = [
            vec![created("gone.tf").reversed(), created("new/main.tf"), created("new/notes.txt")],
            vec![created("held.tf"), created("unseen.md")],
            vec![created("unseen.md/main.tf")],
            vec![created(".git/main.tf")],
        ];
        let set = |changes| ChangeSet {
            dir: root.clone(),
            joined: Vec::new(),
            repository: root.clone(),
            changes,
            findings: Vec::new(),
        };
        let mut plan = Plan { change_sets: sets.map(set).into(), ..Plan::default() };
        let tree = write(&root, &mut plan).unwrap().unwrap();
        assert_eq!(git(&format!("ls-tree -r --name-only {tree}")), "new/main.tf\nnew/notes.txt\nunseen.md");
        assert_eq!(plan.problems.len(), 3);
    }
}
