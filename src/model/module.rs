//! A module: the files of one directory.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::requirements::may_require;
use super::{Requirements, Resource};
use crate::syntax::{Attribute, Block, File};
use crate::text::SourceFile;

#[derive(Clone)]
pub struct Module {
    pub dir: PathBuf,
    /// Sorted by name, which is Terraform's order. Variable files are here too for a codemod that edits them.
    pub files: Vec<Arc<File>>,
    /// `.terraform.lock.hcl`.
    pub lock_file: Option<Arc<File>>,
    requirements: OnceLock<Arc<Requirements>>,
}

impl Module {
    pub fn new(dir: impl Into<PathBuf>, mut files: Vec<Arc<File>>, lock_file: Option<Arc<File>>) -> Self {
        files.sort_by(|a, b| a.source.path.as_os_str().cmp(b.source.path.as_os_str()));
        Self { dir: dir.into(), files, lock_file, requirements: OnceLock::new() }
    }

    /// This module with `sources` in place of the files at their paths.
    pub fn with_sources(&self, sources: impl IntoIterator<Item = Arc<SourceFile>>) -> Self {
        let mut module = self.clone();
        for source in sources {
            let Some(index) = self.position(&source.path) else { continue };
            module.files[index] = File::new(source, self.files[index].selected);
            if may_require(&self.files[index]) || may_require(&module.files[index]) {
                module.requirements = OnceLock::new();
            }
        }
        module
    }

    pub fn position(&self, path: &Path) -> Option<usize> {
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

    /// Every top-level block of one kind.
    pub fn blocks<'m>(&'m self, kind: &'m str) -> impl Iterator<Item = &'m Block> {
        self.files_mentioning(kind)
            .flat_map(|file| file.body().blocks())
            .filter(move |block| block.key.is(&block.file, kind))
    }

    /// The `resource`, `data`, `module`, `variable` or `output` definitions, each with its overrides.
    pub fn definitions(&self, kind: &str) -> Vec<Resource<'_>> {
        self.definitions_mentioning(kind, kind)
    }

    /// The definitions that hold `word` somewhere, and perhaps others.
    pub fn definitions_mentioning(&self, kind: &str, word: &str) -> Vec<Resource<'_>> {
        let (overriding, primary): (Vec<_>, Vec<_>) = self.files.iter().partition(|file| file.is_override());
        let read_all = overriding.iter().any(|file| file.source.mentions(word));
        let finder = memchr::memmem::Finder::new(word);
        let primary = primary.into_iter().filter(|file| read_all || finder.find(&file.source.bytes).is_some());
        let blocks = primary.flat_map(|file| file.body().blocks()).filter(|block| block.key.is(&block.file, kind));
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

    /// The `module` blocks with a local source, each with the directory that it names.
    pub fn local_calls(&self) -> Vec<(Resource<'_>, PathBuf)> {
        let target = |call: &Resource| {
            let source = call.attribute("source")?.string()?.replace('\\', "/");
            let is_local = source.starts_with("./") || source.starts_with("../") || source == "." || source == "..";
            is_local.then(|| normalise(&self.dir.join(source)))
        };
        self.definitions("module").into_iter().filter_map(|call| target(&call).map(|dir| (call, dir))).collect()
    }

    pub fn requirements(&self) -> &Requirements {
        self.requirements.get_or_init(|| Arc::new(Requirements::of(self)))
    }
}

/// Removes `.` and `..` without looking at the disk, as Terraform does with a module source.
pub fn normalise(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}
