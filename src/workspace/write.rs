//! Writing a plan. Each file is replaced atomically, and a module's files land together or not at all.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;
use tempfile::TempPath;

use crate::engine::{FileChange, Plan};
use crate::text::Problem;

/// Writes every module's changes. A module that cannot be written becomes a problem, and leaves the plan.
pub fn write_plan(plan: &mut Plan) {
    let modules = std::mem::take(&mut plan.change_sets);
    let results: Vec<_> =
        super::on_workers(|| modules.par_iter().map(|module| write_changes(&module.changes)).collect());
    for (module, result) in modules.into_iter().zip(results) {
        match result {
            Ok(()) => plan.change_sets.push(module),
            Err(problem) => plan.problems.push(problem),
        }
    }
}

/// Writes all of `changes` or none. It refuses a file that no longer holds what was read.
pub fn write_changes(changes: &[FileChange]) -> Result<(), Problem> {
    replace_all(changes, |staged, path| staged.persist(path).map_err(io::Error::from))
}

fn replace_all(changes: &[FileChange], replace: impl Fn(TempPath, &Path) -> io::Result<()>) -> Result<(), Problem> {
    let failure = |change: &FileChange, error| Problem::new(&change.path, format!("not written: {error}"));
    let _locks = lock_directories(changes);
    let staged =
        changes.iter().map(|change| stage(&change.path, &change.after.bytes).map_err(|error| failure(change, error)));
    let staged: Vec<_> = staged.collect::<Result<_, _>>()?;
    for change in changes {
        if fs::read(&change.path).map_err(|error| failure(change, error))? != change.before.bytes {
            return Err(Problem::new(&change.path, "not written: the file changed after it was read; run again"));
        }
    }
    for (index, (staged, change)) in staged.into_iter().zip(changes).enumerate() {
        let Err(error) = replace(staged, &change.path) else { continue };
        let mut problem = failure(change, error);
        for done in &changes[..index] {
            if let Err(error) = stage(&done.path, &done.before.bytes).and_then(|original| replace(original, &done.path))
            {
                problem.message += &format!("; {} was changed and could not be restored: {error}", done.path.display());
            }
        }
        return Err(problem);
    }
    Ok(())
}

/// Writes `bytes` to a hidden file beside `path`, with its mode and owner. Terraform does not load hidden files.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let metadata = fs::metadata(path)?;
    if metadata.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    let mut staged = tempfile::Builder::new().prefix(".tfmod-").tempfile_in(path.parent().unwrap_or(path))?;
    staged.as_file_mut().write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away. For anyone else it becomes their own, as after saving from an editor.
        _ = fchown(staged.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    }
    staged.as_file().set_permissions(metadata.permissions())?;
    staged.as_file().sync_data()?;
    Ok(staged.into_temp_path())
}

/// Keeps two runs from both passing the check for changes before either has written. Where a directory cannot be
/// locked, as on Windows, that check stands alone.
fn lock_directories(changes: &[FileChange]) -> Vec<fs::File> {
    let directories: BTreeSet<_> = changes.iter().filter_map(|change| change.path.parent()).collect();
    directories
        .into_iter()
        .filter_map(|directory| fs::File::open(directory).ok())
        .filter(|handle| handle.lock().is_ok())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::SourceFile;

    fn two_changes(dir: &Path) -> Vec<FileChange> {
        let change = |name| {
            let path = dir.join(name);
            fs::write(&path, "old").unwrap();
            FileChange { before: SourceFile::new(&path, "old"), after: SourceFile::new(&path, "new"), path }
        };
        vec![change("a.tf"), change("b.tf")]
    }

    fn contents(dir: &Path) -> Vec<String> {
        let paths: BTreeSet<_> = dir.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
    }

    #[test]
    fn a_failed_replacement_rolls_back_the_earlier_ones() {
        let dir = tempfile::tempdir().unwrap();
        let replace = |staged: TempPath, path: &Path| match path.ends_with("b.tf") {
            true => Err(io::Error::other("no room")),
            false => Ok(staged.persist(path)?),
        };
        assert_eq!(replace_all(&two_changes(dir.path()), replace).unwrap_err().message, "not written: no room");
        assert_eq!(contents(dir.path()), ["old", "old"]);
    }

    #[test]
    fn a_file_edited_since_it_was_read_holds_back_its_module() {
        let dir = tempfile::tempdir().unwrap();
        let changes = two_changes(dir.path());
        fs::write(&changes[1].path, "edited").unwrap();
        assert!(write_changes(&changes).unwrap_err().message.contains("changed after it was read"));
        assert_eq!(contents(dir.path()), ["old", "edited"]);
    }
}
