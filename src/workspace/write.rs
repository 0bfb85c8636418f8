//! Writing a plan. Each file is replaced atomically, and a change set's files land together or not at all.

mod flush;
mod renumber;
mod stage;

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempPath;

use super::workers::on_writers;
use crate::engine::{FileChange, Plan};
use crate::text::Problem;

/// Writes every change set. One that cannot be written becomes a problem, and leaves the plan. The findings that
/// are left then cite the lines of the new files.
pub fn write_plan(plan: &mut Plan) {
    let sets = std::mem::take(&mut plan.change_sets);
    let results = write_sets(&Vec::from_iter(sets.iter().map(|set| &set.changes[..])), land);
    for (set, result) in sets.into_iter().zip(results) {
        match result {
            Ok(()) => plan.change_sets.push(set),
            Err(problem) => plan.problems.push(problem),
        }
    }
    renumber::renumber(plan);
}

/// Puts one change in place, from its staged file.
type Land = fn(&FileChange, &mut TempPath) -> io::Result<()>;

/// Writes all of each set or none of it. It refuses a file that no longer holds what was read.
fn write_sets(sets: &[&[FileChange]], land: Land) -> Vec<Result<(), Problem>> {
    let new_directories: Vec<_> = sets.iter().map(|changes| missing_directories(changes)).collect();
    let results: Vec<_> = on_writers(sets.iter().map(|changes| changes.len()).sum(), || {
        let stage = |changes: &&[FileChange]| changes.par_iter().map(staged_file).collect::<Result<Vec<_>, _>>();
        let staged: Vec<_> = sets.par_iter().map(stage).collect();
        // After a loss of power, a file that was renamed before its text reached the disk may be empty.
        let flushed = flush::to_disk(&Vec::from_iter(staged.iter().flatten().flatten().map(|path| &**path)));
        let finish = |(changes, staged): (&&[FileChange], Result<_, _>)| match (changes.first(), &flushed) {
            (Some(change), Err(error)) => Err(failure(change, error)),
            _ => land_all(changes, staged?, land),
        };
        sets.par_iter().zip(staged).map(finish).collect()
    });
    // One that another change set has put a file in is not empty, so it stays.
    let failed = new_directories.iter().zip(&results).filter(|(_, result)| result.is_err());
    failed.flat_map(|(directories, _)| directories.iter().rev()).for_each(|directory| _ = fs::remove_dir(directory));
    results
}

fn failure(change: &FileChange, error: &io::Error) -> Problem {
    Problem::new(&change.path, format!("not written: {error}"))
}

/// The directories that `changes` need and that do not exist, each before those inside it.
fn missing_directories(changes: &[FileChange]) -> BTreeSet<PathBuf> {
    let created = changes.iter().filter(|change| change.before.is_absent());
    let missing = created.flat_map(|change| change.path.ancestors().skip(1).take_while(|above| !above.exists()));
    missing.map(Path::to_owned).collect()
}

fn land_all(changes: &[FileChange], mut staged: Vec<TempPath>, land: Land) -> Result<(), Problem> {
    let _locks = lock_directories(changes);
    changes.iter().try_for_each(|change| check_unchanged(change).map_err(|error| failure(change, &error)))?;
    for (index, change) in changes.iter().enumerate() {
        let Err(error) = land(change, &mut staged[index]) else { continue };
        let mut problem = failure(change, &error);
        for (done, staged) in changes[..index].iter().zip(&staged) {
            if let Err(error) = undo(done, staged) {
                problem.message += &format!("; {} was changed and could not be restored: {error}", done.path.display());
            }
        }
        return Err(problem);
    }
    Ok(())
}

/// A hidden file beside the one that changes. It holds the new text, or is where a deleted file waits until the whole
/// set has landed.
fn staged_file(change: &FileChange) -> Result<TempPath, Problem> {
    let stage = if change.before.is_absent() { stage::new_file } else { stage::replacement };
    stage(&change.path, &change.after.bytes).map_err(|error| failure(change, &error))
}

fn check_unchanged(change: &FileChange) -> io::Result<()> {
    let fault = match change.before.is_absent() {
        true if change.path.symlink_metadata().is_ok() => "a file of this name exists, and would be lost",
        false if fs::read(&change.path)? != change.before.bytes => "the file changed after it was read; run again",
        _ => return Ok(()),
    };
    Err(io::Error::other(fault))
}

fn land(change: &FileChange, staged: &mut TempPath) -> io::Result<()> {
    match (change.before.is_absent(), change.after.is_absent()) {
        (_, true) => return fs::rename(&change.path, staged),
        // Another change set may have created it since the check.
        (true, _) => TempPath::try_from_path(&**staged)?.persist_noclobber(&change.path)?,
        _ => fs::rename(&staged, &change.path)?,
    }
    staged.disable_cleanup(true);
    Ok(())
}

fn undo(change: &FileChange, staged: &Path) -> io::Result<()> {
    match (change.before.is_absent(), change.after.is_absent()) {
        (_, true) => fs::rename(staged, &change.path),
        (true, _) => fs::remove_file(&change.path),
        _ => {
            let restored = stage::replacement(&change.path, &change.before.bytes)?;
            flush::to_disk(&[&restored])?;
            Ok(restored.persist(&change.path)?)
        }
    }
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

    /// It edits `a.tf`, deletes `b.tf`, creates `new/deep/c.tf`, and edits `d.tf`.
    fn changes(dir: &Path) -> Vec<FileChange> {
        let change = |(name, before, after): (&str, Option<&str>, Option<&str>)| {
            let path = dir.join(name);
            before.inspect(|text| fs::write(&path, text).unwrap());
            let [before, after] =
                [before, after].map(|text| text.map_or(SourceFile::absent(&path), |text| SourceFile::new(&path, text)));
            FileChange { path, before, after }
        };
        let (old, new) = (Some("old"), Some("new"));
        [("a.tf", old, new), ("b.tf", old, None), ("new/deep/c.tf", None, new), ("d.tf", old, new)].map(change).into()
    }

    fn write_changes(changes: &[FileChange]) -> Result<(), Problem> {
        write_sets(&[changes], land).remove(0)
    }

    fn contents(dir: &Path) -> Vec<String> {
        let files = walkdir::WalkDir::new(dir).sort_by_file_name().into_iter().map(Result::unwrap);
        let content = |file: walkdir::DirEntry| {
            Some(format!("{}={}", file.file_name().display(), fs::read_to_string(file.path()).ok()?))
        };
        files.filter_map(content).collect()
    }

    #[test]
    fn files_are_edited_deleted_and_created() {
        let dir = tempfile::tempdir().unwrap();
        write_changes(&changes(dir.path())).unwrap();
        assert_eq!(contents(dir.path()), ["a.tf=new", "d.tf=new", "c.tf=new"]);
        let permissions = |name| dir.path().join(name).metadata().unwrap().permissions();
        assert_eq!(permissions("new/deep/c.tf"), permissions("a.tf"));
    }

    #[test]
    fn a_failure_rolls_back_what_has_landed() {
        let dir = tempfile::tempdir().unwrap();
        let fail_last = |change: &FileChange, staged: &mut TempPath| match change.path.ends_with("d.tf") {
            true => Err(io::Error::other("no room")),
            false => land(change, staged),
        };
        assert_eq!(
            write_sets(&[&changes(dir.path())], fail_last).remove(0).unwrap_err().message,
            "not written: no room"
        );
        assert_eq!(contents(dir.path()), ["a.tf=old", "b.tf=old", "d.tf=old"]);
    }

    #[test]
    fn a_file_edited_since_it_was_read_holds_back_its_set() {
        let dir = tempfile::tempdir().unwrap();
        let changes = changes(dir.path());
        fs::write(&changes[1].path, "edited").unwrap();
        assert!(write_changes(&changes).unwrap_err().message.contains("changed after it was read"));
        assert_eq!(contents(dir.path()), ["a.tf=old", "b.tf=edited", "d.tf=old"]);
        assert!(!dir.path().join("new").exists());
    }

    #[test]
    fn many_sets_land_and_leave_no_staged_file() {
        let dirs: Vec<_> = (0..flush::MANY).map(|_| tempfile::tempdir().unwrap()).collect();
        let sets: Vec<_> = dirs.iter().map(|dir| changes(dir.path())).collect();
        assert!(write_sets(&Vec::from_iter(sets.iter().map(Vec::as_slice)), land).iter().all(Result::is_ok));
        dirs.iter().for_each(|dir| assert_eq!(contents(dir.path()), ["a.tf=new", "d.tf=new", "c.tf=new"]));
    }

    #[test]
    fn a_new_file_replaces_none() {
        let dir = tempfile::tempdir().unwrap();
        let changes = changes(dir.path());
        write_changes(&changes[2..3]).unwrap();
        assert!(write_changes(&changes).unwrap_err().message.contains("a file of this name exists"));
        assert_eq!(contents(dir.path()), ["a.tf=old", "b.tf=old", "d.tf=old", "c.tf=new"]);
    }
}
