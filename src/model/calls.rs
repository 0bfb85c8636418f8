//! One module's `module` blocks, by the directory that each one names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::source::Source;
use super::{Address, Module};

#[derive(Default)]
pub struct Calls {
    /// Each call that is local, or may be. A `.tofu` file can repeat one.
    pub all: Vec<(Address, Source)>,
    by_dir: HashMap<PathBuf, Vec<usize>>,
    by_address: HashMap<Address, usize>,
    open: Vec<usize>,
}

impl Calls {
    pub fn of(module: &Module, real: impl Fn(&Path) -> PathBuf) -> Self {
        let mut calls = Self::default();
        for call in module.definitions("module") {
            let Some(argument) = call.attribute("source") else { continue };
            let (mut source, index) = (Source::of(argument, &module.dir, Some(module), &real), calls.all.len());
            source.dirs.iter().for_each(|dir| calls.by_dir.entry(dir.clone()).or_default().push(index));
            calls.open.extend(source.is_open().then_some(index));
            let first = *calls.by_address.entry(call.address()).or_insert(index);
            // Terraform and OpenTofu load different modules for this call.
            if first != index && calls.all[first].1.dirs != source.dirs {
                (calls.all[first].1.is_certain, source.is_certain) = (false, false);
            }
            calls.all.push((call.address(), source));
        }
        calls
    }

    pub fn at(&self, address: &str) -> Option<&(Address, Source)> {
        self.by_address.get(address).map(|&index| &self.all[index])
    }

    /// The calls that are known to name `dir`.
    pub fn to(&self, dir: &Path) -> impl Iterator<Item = &(Address, Source)> {
        self.by_dir.get(dir).into_iter().flatten().map(|&index| &self.all[index])
    }

    /// The calls whose source is not wholly known.
    pub fn open(&self) -> impl Iterator<Item = &(Address, Source)> {
        self.open.iter().map(|&index| &self.all[index])
    }
}
