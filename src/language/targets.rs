//! The definitions of a module that selectors choose among.

use super::selector::ANY_KIND;
use crate::model::{Module, Resource};
use crate::syntax::{File, FileKind};

/// Those of `kind` that hold `word`, and perhaps others.
pub fn of_kind<'m>(module: &'m Module, kind: &'m str, word: &str) -> Vec<Resource<'m>> {
    match kind {
        ANY_KIND => module.blocks_of_files_mentioning(word).map(Resource::new).collect(),
        // Terraform reads all such blocks of a module as one, so a name that one lacks may be set in another.
        "terraform" | "locals" => {
            let mut blocks: Vec<_> = module.blocks(kind).collect();
            blocks.sort_by_key(|block| {
                let path = &block.file.path;
                let is_editable = module.file(path).is_some_and(|file: &File| file.selected && !file.is_json());
                (FileKind::of(path) == Some(FileKind::Override), !is_editable)
            });
            Vec::from_iter(blocks.split_first().map(|(block, others)| Resource { block, overrides: others.to_vec() }))
        }
        _ => module.definitions_mentioning(kind, word),
    }
}
