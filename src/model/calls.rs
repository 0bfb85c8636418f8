//! One module's local calls, by the directory that each one names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::source::Source;
use super::{Address, Declaration, Module, Resource, leads};
use crate::syntax::File;

/// A `module` block, and what its `source` says.
pub struct Site {
    pub source: Source,
    address: Address,
    /// Its file's position and its offset there, if no other block has a say in it.
    place: Option<(usize, usize)>,
}

impl Site {
    pub fn definition<'m>(&self, caller: &'m Module) -> Option<Resource<'m>> {
        match self.place {
            Some((file, start)) => Some(Resource::new(Declaration::at(&caller.files[file], start)?.block)),
            None => caller.definition(&self.address),
        }
    }
}

#[derive(Default)]
pub struct Calls {
    /// Each call that is local, or may be, and perhaps others. A `.tofu` file can repeat one.
    pub all: Vec<Site>,
    by_dir: HashMap<PathBuf, Vec<usize>>,
    by_address: HashMap<Address, usize>,
    open: Vec<usize>,
}

impl Calls {
    pub fn of(module: &Module, real: impl Fn(&Path) -> PathBuf) -> Self {
        let mut calls = Self::default();
        let is_plain = module.tools().len() == 1 && !module.files.iter().any(|file| file.is_override());
        let may_call = |file: &File| !is_plain || leads::may_call(&file.source);
        for call in module.definitions_in("module", |file| file.source.mentions("module") && may_call(file)) {
            let Some(argument) = call.attribute("source") else { continue };
            let (mut source, index) = (Source::of(argument, &module.dir, Some(module), &real), calls.all.len());
            source.dirs.iter().for_each(|dir| calls.by_dir.entry(dir.clone()).or_default().push(index));
            calls.open.extend(source.is_open().then_some(index));
            let first = *calls.by_address.entry(call.address()).or_insert(index);
            // Terraform and OpenTofu load different modules for this call.
            if first != index && calls.all[first].source.dirs != source.dirs {
                (calls.all[first].source.is_certain, source.is_certain) = (false, false);
            }
            let file = module.position(&call.block.file.path).filter(|_| is_plain);
            let place = file.map(|file| (file, call.block.span().start));
            calls.all.push(Site { source, address: call.address(), place });
        }
        calls
    }

    pub fn at(&self, address: &str) -> Option<&Site> {
        self.by_address.get(address).map(|&index| &self.all[index])
    }

    /// The calls that are known to name `dir`.
    pub fn to(&self, dir: &Path) -> impl Iterator<Item = &Site> {
        self.by_dir.get(dir).into_iter().flatten().map(|&index| &self.all[index])
    }

    /// The calls whose source is not wholly known.
    pub fn open(&self) -> impl Iterator<Item = &Site> {
        self.open.iter().map(|&index| &self.all[index])
    }
}
