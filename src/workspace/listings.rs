//! What directories hold. Those that discovery has listed are not listed again.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::FileType;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::text::Problem;

/// Folders that hold copies of other people's modules.
pub const SKIPPED: [&str; 3] = [".git", ".terraform", ".terragrunt-cache"];

#[derive(Clone)]
pub struct Entry {
    pub name: OsString,
    pub kind: FileType,
}

impl Entry {
    pub fn is_entered(&self) -> bool {
        self.kind.is_dir() && SKIPPED.iter().all(|name| self.name != *name)
    }
}

pub fn list(dir: &Path) -> io::Result<Vec<Entry>> {
    dir.read_dir()?
        .map(|entry| entry.and_then(|it| Ok(Entry { kind: it.file_type()?, name: it.file_name() })))
        .collect()
}

#[derive(Default)]
pub struct Listings(HashMap<OsString, Vec<Entry>>);

impl Listings {
    pub fn add(&mut self, dir: PathBuf, entries: Vec<Entry>) {
        self.0.insert(dir.into(), entries);
    }

    pub fn of(&self, dir: &Path) -> io::Result<Cow<'_, [Entry]>> {
        self.0.get(dir.as_os_str()).map_or_else(|| list(dir).map(Cow::from), |known| Ok(known.into()))
    }

    /// Gives `visit` everything under `top`, with the directory that it is in, and says what could not be listed.
    pub fn walk(&self, top: &Path, visit: &mut impl FnMut(&Path, &Entry)) -> Vec<Problem> {
        let (mut pending, mut problems) = (vec![top.to_owned()], Vec::new());
        while let Some(dir) = pending.pop() {
            let Some(entries) = self.0.get(dir.as_os_str()) else {
                problems.extend(walk_disk(&dir, visit));
                continue;
            };
            entries.iter().for_each(|entry| visit(&dir, entry));
            pending.extend(entries.iter().filter(|entry| entry.is_entered()).map(|entry| dir.join(&entry.name)));
        }
        problems
    }
}

fn walk_disk(top: &Path, visit: &mut impl FnMut(&Path, &Entry)) -> Vec<Problem> {
    let mut problems = Vec::new();
    let walk = WalkDir::new(top).min_depth(1).same_file_system(top.parent().is_none()).into_iter();
    for found in walk.filter_entry(|found| SKIPPED.iter().all(|name| found.file_name() != *name)) {
        match found {
            Ok(found) => {
                let entry = Entry { name: found.file_name().to_owned(), kind: found.file_type() };
                visit(found.path().parent().unwrap_or(top), &entry);
            }
            Err(error) => {
                let path = error.path().unwrap_or(top).to_owned();
                let error = error.into_io_error().filter(|error| error.kind() != io::ErrorKind::NotFound);
                problems.extend(error.map(Problem::unreadable(&path)));
            }
        }
    }
    problems
}
