//! A module: the files of one directory.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::requirements::may_require;
use super::{Address, Declaration, Requirements, Resource};
use crate::syntax::{Attribute, Block, File};

/// The blocks that say where a module's state is kept.
pub const STATE_SETTINGS: [&str; 3] = ["backend", "cloud", "state_store"];

pub struct Module {
    pub dir: PathBuf,
    /// Its configuration, sorted by name, which is Terraform's order.
    pub files: Vec<Arc<File>>,
    /// `.terraform.lock.hcl`.
    pub lock_file: Option<Arc<File>>,
    requirements: OnceLock<Arc<Requirements>>,
    has_own_state: OnceLock<bool>,
    /// For each address, the files that declare it, each with the offset at which it does.
    index: OnceLock<HashMap<Address, Vec<(usize, usize)>>>,
}

impl Module {
    pub(crate) fn new(dir: impl Into<PathBuf>, mut files: Vec<Arc<File>>, lock_file: Option<Arc<File>>) -> Self {
        files.sort_by(|a, b| a.source.path.as_os_str().cmp(b.source.path.as_os_str()));
        let (requirements, has_own_state, index) = Default::default();
        Self { dir: dir.into(), files, lock_file, requirements, has_own_state, index }
    }

    /// This module with `changed` in place of the files at their paths.
    pub(super) fn with_files(&self, changed: Vec<Arc<File>>) -> Self {
        let old = changed.iter().filter_map(|file| self.file(&file.source.path));
        let keeps_requirements = !changed.iter().map(|file| &**file).chain(old).any(may_require)
            && changed.iter().all(|file| !file.source.is_absent() && self.position(&file.source.path).is_some());
        let mut files: Vec<_> = self.files.iter().cloned().map(Some).collect();
        for file in changed {
            match self.position(&file.source.path) {
                Some(index) => files[index] = Some(file),
                None => files.push(Some(file)),
            }
        }
        let files = files.into_iter().flatten().filter(|file| !file.source.is_absent()).collect();
        let requirements = if keeps_requirements { self.requirements.clone() } else { OnceLock::new() };
        Self { requirements, ..Self::new(&self.dir, files, self.lock_file.clone()) }
    }

    /// Everything that is declared, in order.
    pub(crate) fn all_declarations(&self) -> impl Iterator<Item = Declaration<'_>> {
        self.files.iter().flat_map(|file| file.body().blocks()).flat_map(Declaration::all_in)
    }

    /// Each place that declares or overrides `address`.
    pub(crate) fn declarations(&self, address: &str) -> Vec<Declaration<'_>> {
        let index = self.index.get_or_init(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::new();
            for (position, file) in self.files.iter().enumerate() {
                for declaration in file.body().blocks().flat_map(Declaration::all_in) {
                    let start = declaration.span().start;
                    index.entry(declaration.address).or_default().push((position, start));
                }
            }
            index
        });
        let places = index.get(address).into_iter().flatten();
        places.filter_map(|&(position, start)| Declaration::at(&self.files[position], start)).collect()
    }

    /// The block that declares `address`, with its overrides.
    pub fn definition(&self, address: &str) -> Option<Resource<'_>> {
        let blocks = self.declarations(address).into_iter().map(|declaration| declaration.block);
        let (overrides, primary): (_, Vec<_>) =
            blocks.partition(|block| self.file(&block.file.path).is_some_and(File::is_override));
        Some(Resource { block: primary.first()?, overrides })
    }

    pub(crate) fn position(&self, path: &Path) -> Option<usize> {
        self.files.binary_search_by(|file| file.source.path.as_os_str().cmp(path.as_os_str())).ok()
    }

    pub fn file(&self, path: &Path) -> Option<&File> {
        self.position(path).map(|index| &*self.files[index])
    }

    /// The files that hold `word`. Going through these spares outlining the others.
    pub fn files_mentioning(&self, word: &str) -> impl Iterator<Item = &File> + use<'_> {
        let finder = memchr::memmem::Finder::new(word).into_owned();
        self.files.iter().map(|file| &**file).filter(move |file| finder.find(&file.source.bytes).is_some())
    }

    /// The top-level blocks that could hold `word`.
    pub fn blocks_of_files_mentioning(&self, word: &str) -> impl Iterator<Item = &Block> + use<'_> {
        self.files_mentioning(word).flat_map(|file| file.body().blocks())
    }

    /// Every top-level block of one kind.
    pub fn blocks<'m>(&'m self, kind: &'m str) -> impl Iterator<Item = &'m Block> {
        self.blocks_of_files_mentioning(kind).filter(move |block| block.key.is(&block.file, kind))
    }

    /// The `resource`, `data`, `module`, `variable` or `output` definitions, each with its overrides.
    pub fn definitions(&self, kind: &str) -> Vec<Resource<'_>> {
        self.definitions_mentioning(kind, kind)
    }

    /// The definitions that hold `word` somewhere, and perhaps others.
    pub fn definitions_mentioning(&self, kind: &str, word: &str) -> Vec<Resource<'_>> {
        let finder = memchr::memmem::Finder::new(word);
        self.definitions_in(kind, |file| finder.find(&file.source.bytes).is_some())
    }

    /// The definitions that have a layer in a file which `is_wanted`, and perhaps others.
    pub(super) fn definitions_in(&self, kind: &str, is_wanted: impl Fn(&File) -> bool) -> Vec<Resource<'_>> {
        let (overriding, primary): (Vec<_>, Vec<_>) = self.files.iter().partition(|file| file.is_override());
        let read_all = overriding.iter().any(|file| is_wanted(file));
        let primary = primary.into_iter().filter(|file| read_all || is_wanted(file));
        let blocks = primary.flat_map(|file| file.body().blocks()).flat_map(|block| {
            let scoped = (kind == "data" && block.key.is(&block.file, "check")).then(|| block.body.blocks());
            [block].into_iter().chain(scoped.into_iter().flatten())
        });
        let blocks = blocks.filter(|block| block.key.is(&block.file, kind));
        let mut definitions: Vec<_> = blocks.map(Resource::new).collect();

        let mut overrides: HashMap<_, Vec<&Block>> = HashMap::new();
        for block in
            overriding.iter().flat_map(|file| file.body().blocks()).filter(|block| block.key.is(&block.file, kind))
        {
            overrides.entry((block.label(0), block.label(1))).or_default().push(block);
        }
        if !overrides.is_empty() {
            for definition in &mut definitions {
                let key = (definition.block.label(0), definition.block.label(1));
                definition.overrides = overrides.get(&key).cloned().unwrap_or_default();
            }
        }
        definitions
    }

    /// Each local with its definitions. There are several only where a `.tofu` file stands in for a `.tf` file.
    pub fn locals(&self) -> HashMap<&str, Vec<&Attribute>> {
        let mut files: Vec<_> = self.files_mentioning("locals").map(|file| (file.is_override(), file)).collect();
        files.sort_by_key(|(is_override, _)| *is_override);
        let mut locals: HashMap<_, Vec<_>> = HashMap::new();
        for (is_override, file) in files {
            let blocks = file.body().blocks().filter(|block| block.kind() == "locals");
            for attribute in blocks.flat_map(|block| block.body.attributes()) {
                let definitions = locals.entry(attribute.name()).or_default();
                if is_override {
                    definitions.clear();
                }
                definitions.push(attribute);
            }
        }
        locals
    }

    /// Whether it says where its state is kept. Such a module is run by itself, even if others call it too.
    pub(crate) fn has_own_state(&self) -> bool {
        *self.has_own_state.get_or_init(|| {
            let mut settings = self.blocks("terraform").flat_map(|block| block.body.blocks());
            settings.any(|setting| STATE_SETTINGS.contains(&setting.kind()))
        })
    }

    /// The files that may hold a version constraint.
    pub(crate) fn files_with_requirements(&self) -> impl Iterator<Item = &File> {
        self.files.iter().map(|file| &**file).filter(|file| may_require(file))
    }

    pub(crate) fn requirements(&self) -> &Requirements {
        self.requirements.get_or_init(|| Arc::new(Requirements::of(self)))
    }
}
