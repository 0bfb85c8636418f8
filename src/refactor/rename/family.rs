//! A module and every module that reaches it through local calls.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::uses::Part;
use crate::model::{Context, Module};

pub struct Family {
    /// The module in which something is renamed.
    pub home: PathBuf,
    /// For each caller, its calls that lead to `home`, by name.
    calls: BTreeMap<PathBuf, HashMap<String, Call>>,
}

pub struct Call {
    pub dir: PathBuf,
    /// It has `count` or `for_each`, so its value is a collection of instances.
    pub is_repeated: bool,
}

impl Family {
    /// The family of `home`, and the callers in it.
    pub fn of<'a>(home: &Module, context: Context<'a>) -> (Self, Vec<&'a Module>) {
        let mut family = Self { home: home.dir.clone(), calls: BTreeMap::new() };
        let mut candidates = BTreeMap::new();
        let mut pending = vec![home.dir.clone()];
        while let Some(dir) = pending.pop() {
            for caller in context.surroundings.callers(&dir).into_iter().filter(|caller| caller.dir != home.dir) {
                let (_, calls) = candidates.entry(&caller.dir).or_insert_with(|| (caller, caller.local_calls()));
                let calls: Vec<_> = calls.iter().filter(|(_, called)| *called == dir).collect();
                // A module that cannot be read may hide a call.
                if calls.is_empty() && caller.files.iter().all(|file| file.problem().is_none()) {
                    continue;
                }
                if !family.contains(&caller.dir) {
                    pending.push(caller.dir.clone());
                }
                family.calls.entry(caller.dir.clone()).or_default().extend(calls.into_iter().map(|(call, _)| {
                    let is_repeated = call.attribute("count").or(call.attribute("for_each")).is_some();
                    (call.name().to_owned(), Call { dir: dir.clone(), is_repeated })
                }));
            }
        }
        let callers = candidates.into_values().map(|(caller, _)| caller);
        let callers = callers.filter(|caller| family.contains(&caller.dir)).collect();
        (family, callers)
    }

    pub fn dirs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.home].into_iter().chain(self.calls.keys())
    }

    pub fn contains(&self, dir: &Path) -> bool {
        dir == self.home || self.calls.contains_key(dir)
    }

    /// The call that `parts`, written in `dir`, start with, and the parts after its name.
    pub fn call<'p>(&self, dir: &Path, parts: &'p [Part]) -> Option<(&Call, &'p [Part])> {
        let [module, Part { name: Some(name), .. }, rest @ ..] = parts else { return None };
        Some((self.calls.get(dir)?.get(name).filter(|_| module.is("module"))?, rest))
    }

    /// What is left of an object's address, written in `dir`, once its `module.` steps have led to `home`.
    pub fn at_home<'p>(&self, dir: &Path, parts: &'p [Part]) -> Option<&'p [Part]> {
        if dir == self.home {
            return Some(parts);
        }
        let (call, rest) = self.call(dir, parts)?;
        self.at_home(&call.dir, if rest.first().is_some_and(|key| key.is_index) { &rest[1..] } else { rest })
    }
}
