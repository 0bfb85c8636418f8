//! What is to move and where to, as a person types it.

use std::fmt;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use crate::model::{Address, Declaration, Kind, Module, Snapshot, normalise};
use crate::prose::did_you_mean;
use crate::syntax::{FileKind, is_identifier};
use crate::text::{Problem, seen_from};

pub struct Relocation {
    pub(super) address: String,
    /// The calls that lead to the blocks.
    pub(super) source: Vec<Address>,
    /// The rest of the address, with slashes for dots so that `*` stays inside one part.
    pattern: GlobMatcher,
    pub(super) destination: Destination,
}

/// Paths start at the module that the command is run on.
pub enum Destination {
    File(PathBuf),
    Module { calls: Vec<Address>, new_dir: Option<PathBuf> },
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "{}", path.display()),
            Self::Module { calls, .. } if calls.is_empty() => f.write_str("the calling module"),
            Self::Module { calls, .. } => write!(f, "`{}`", calls.join(".")),
        }
    }
}

/// The `module.NAME` parts at the start of `text`, and what follows them. The last counts only `with_last`.
fn split_calls(mut text: &str, with_last: bool) -> (Vec<Address>, &str) {
    let mut calls = Vec::new();
    while let Some(inside) = text.strip_prefix("module.") {
        let (name, rest) = inside.split_once('.').unwrap_or((inside, ""));
        if !is_identifier(name) || rest.is_empty() && !with_last {
            break;
        }
        calls.push(Address::new(Kind::Module, "", name));
        text = rest;
    }
    (calls, text)
}

impl Relocation {
    pub fn new(address: &str, destination: &str, new_dir: Option<PathBuf>) -> Result<Self, String> {
        if let Some(text) = [address, destination].iter().find(|text| text.contains('[')) {
            return Err(format!("code is the same for every instance, so drop the brackets from `{text}`"));
        }
        let (source, rest) = split_calls(address, false);
        let glob = GlobBuilder::new(&rest.replace('.', "/")).literal_separator(true).build();
        let pattern =
            glob.map_err(|error| format!("`{address}` is not a pattern: {}", error.kind()))?.compile_matcher();
        let destination = match (split_calls(destination, true), FileKind::of(destination.as_ref()), new_dir) {
            (_, Some(FileKind::Configuration), None) if !destination.ends_with(".json") => {
                Destination::File(destination.into())
            }
            ((calls, "."), _, None) if calls.is_empty() => Destination::Module { calls, new_dir: None },
            ((calls, ""), _, new_dir) if !calls.is_empty() => Destination::Module { calls, new_dir },
            (.., Some(_)) => return Err("`--new` makes a module, so the destination must be `module.NAME`".to_owned()),
            _ => {
                let choices = "a `.tf` or `.tofu` file that is no override, `module.NAME`, or `.`";
                return Err(format!("`{destination}` is not a destination; give {choices}"));
            }
        };
        if matches!(&destination, Destination::Module { calls, .. } if *calls == source) {
            return Err(format!("`{address}` is in that module already"));
        }
        Ok(Self { address: address.to_owned(), source, pattern, destination })
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn action(&self) -> String {
        format!("move `{}` to {}, with all that it needs there", self.address, self.destination)
    }

    pub(super) fn is_to_file(&self) -> bool {
        matches!(self.destination, Destination::File(_))
    }

    /// As with other commands, `*` in place of a type stands only for resources.
    fn matches(&self, address: &Address) -> bool {
        let word = address.split('.').next().unwrap_or_default();
        let is_meant = address.kind() == Kind::Resource || self.pattern.glob().glob().contains(word);
        is_meant && self.pattern.is_match(address.replace('.', "/"))
    }

    /// The module that they are in, and what matches there and is not at the destination.
    pub(super) fn chosen<'s>(
        &self,
        home: &'s Module,
        snapshot: &'s Snapshot,
    ) -> Result<(&'s Module, Vec<Declaration<'s>>), Problem> {
        let source = module_at(snapshot, home, &self.source)?;
        let is_there = |it: &Declaration| match &self.destination {
            // An override stays in force wherever its base is.
            Destination::File(path) => {
                let own = &it.block.file.path;
                *own == normalise(&home.dir.join(path)) || FileKind::of(own) == Some(FileKind::Override)
            }
            Destination::Module { calls, .. } => {
                calls.strip_prefix(&self.source[..]).and_then(<[_]>::first) == Some(&it.address)
            }
        };
        Ok((source, source.all_declarations().filter(|it| self.matches(&it.address) && !is_there(it)).collect()))
    }

    /// Where `--new` puts the module, with no symlink in the path.
    pub(super) fn new_dir(&self, home: &Module, dir: &Path, snapshot: &Snapshot) -> PathBuf {
        let dir = normalise(&home.dir.join(dir));
        let real = |above: &Path| Some(snapshot.source().real_path(above).ok()?.join(dir.strip_prefix(above).ok()?));
        normalise(&dir.ancestors().find_map(real).unwrap_or(dir.clone()))
    }

    /// What is wrong with the request itself.
    pub(super) fn check(&self, home: &Module, snapshot: &Snapshot) -> Result<(), Problem> {
        let (source, chosen) = self.chosen(home, snapshot)?;
        let mistake = |message: String| Err(Problem::new(&home.dir, message));
        if !source.all_declarations().any(|it| self.matches(&it.address)) {
            let known: Vec<_> = source.all_declarations().map(|it| it.address).collect();
            let hint = did_you_mean(split_calls(&self.address, false).1, known.iter().map(|it| &**it));
            let hint =
                if hint.is_empty() { "; PATH must be the directory of the module that it starts from" } else { &hint };
            return mistake(format!("nothing matches `{}`{hint}", self.address));
        }
        let (calls, new_dir) = match &self.destination {
            Destination::File(path) if normalise(&home.dir.join(path)).parent() == Some(&source.dir) => return Ok(()),
            Destination::File(path) => {
                let advice = "to move to another module, name its call, as in `module.NAME`";
                return mistake(format!(
                    "{} is not in the module that has `{}`; {advice}",
                    path.display(),
                    self.address
                ));
            }
            Destination::Module { calls, new_dir } => (calls, new_dir),
        };
        if let Some(fixed) = chosen
            .iter()
            .find(|it| !it.address.kind().is_typed() && !matches!(it.address.kind(), Kind::Module | Kind::Local))
        {
            let message = format!(
                "`{}` belongs to its module; only resources, data sources, calls and locals can leave one",
                fixed.address
            );
            return Err(fixed.name_location().problem(message));
        }
        let taken = |module: &Module, address: &Address, advice: &str| match module.declarations(address).first() {
            Some(other) => Err(other.name_location().problem(format!("`{address}` exists already; {advice}"))),
            None => Ok(()),
        };
        match (new_dir, calls.split_last()) {
            (Some(dir), Some((call, above))) => {
                taken(module_at(snapshot, home, above)?, call, "leave out `--new`, or choose another name")?;
                let dir = self.new_dir(home, dir, snapshot);
                let is_in_use =
                    snapshot.source().read(&dir).is_ok() || snapshot.module(&dir).is_ok_and(|it| !it.files.is_empty());
                if is_in_use {
                    return mistake(format!(
                        "{} exists already; choose another directory",
                        seen_from(&home.dir, &dir.join("."))
                    ));
                }
                Ok(())
            }
            _ => {
                let target = module_at(snapshot, home, calls)?;
                chosen.iter().try_for_each(|it| taken(target, &it.address, "rename one of the two first"))
            }
        }
    }
}

/// The module that `calls` lead to from `top`.
pub fn module_at<'s>(snapshot: &'s Snapshot, top: &'s Module, calls: &[Address]) -> Result<&'s Module, Problem> {
    let module = calls.iter().try_fold(top, |caller, address| {
        let Some(written) = caller.definition(address) else {
            let known: Vec<_> = caller.definitions("module").iter().map(|call| call.address()).collect();
            let hint = did_you_mean(address, known.iter().map(|it| &**it));
            let message = format!("there is no `{address}` in this module (`--new DIR` makes a module){hint}");
            return Err(Problem::new(&caller.dir, message));
        };
        let remote = || {
            written.block.header().problem(format!("`{address}` is not a local module, so its code cannot be edited"))
        };
        snapshot.module(&snapshot.certain_call(&caller.dir, address).ok_or_else(remote)?.callee).map_err(Problem::clone)
    })?;
    module.files.iter().find_map(|file| file.problem().cloned()).map_or(Ok(module), Err)
}
