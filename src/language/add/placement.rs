//! Where in one module the pieces of an `add` go.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::piece::{self, Parent, Piece, REQUIRED_PROVIDERS};
use crate::model::{Module, Snapshot};
use crate::rewrite::{body, layout, top_level};
use crate::syntax::{Block, File, FileKind};
use crate::text::{Edit, SourceFile};

pub struct Placement<'m> {
    snapshot: &'m Snapshot,
    module: &'m Module,
    /// The step's `file`.
    named: Option<&'m str>,
    /// The new blocks for the end of each file.
    blocks: BTreeMap<PathBuf, Vec<String>>,
    edits: Vec<Edit>,
}

impl<'m> Placement<'m> {
    /// The edits that add `pieces`, or why they have no place.
    pub fn edits(
        snapshot: &'m Snapshot,
        module: &'m Module,
        named: Option<&'m str>,
        pieces: &[&Piece],
    ) -> Result<Vec<Edit>, String> {
        let mut placement = Self { snapshot, module, named, blocks: BTreeMap::new(), edits: Vec::new() };
        let of = |parent| pieces.iter().copied().filter(|piece| piece.parent == parent).collect::<Vec<_>>();
        placement.settings(&of(Parent::Terraform), &of(Parent::RequiredProviders))?;
        let locals = of(Parent::Locals);
        placement.join("locals", &heading(&locals, Parent::Locals), &locals, None)?;
        for piece in of(Parent::File) {
            let file = placement.file(piece.item.name(), piece.item.as_block().map_or("", |block| block.label(0)))?;
            match module.file(&file.path).and_then(|file| top_level::last_of_group(file, piece.item.name())) {
                Some(last) => placement.follow(last, &piece.code),
                None => placement.blocks.entry(file.path.clone()).or_default().push(piece.code.clone()),
            }
        }
        let append =
            |(path, blocks): (PathBuf, Vec<_>)| top_level::append(module, &snapshot.text(&path), &blocks.join("\n\n"));
        Ok(placement.edits.into_iter().chain(placement.blocks.into_iter().map(append)).collect())
    }

    /// Puts `code` after `block`, and after what was put there before.
    fn follow(&mut self, block: &Block, code: &str) {
        let edit = body::add_top_level(block, &layout::with_unit(code, layout::indent_unit(&block.file)));
        match self.edits.iter_mut().find(|other| other.file.path == edit.file.path && other.span == edit.span) {
            Some(earlier) => earlier.text += &edit.text,
            None => self.edits.push(edit),
        }
    }

    fn file(&self, kind: &str, label: &str) -> Result<Arc<SourceFile>, String> {
        match self.named {
            Some(name) => self.checked(self.snapshot.text(&self.module.dir.join(name))),
            None => Ok(top_level::file_for(self.snapshot, self.module, kind, label)),
        }
    }

    fn checked(&self, file: Arc<SourceFile>) -> Result<Arc<SourceFile>, String> {
        let obstacle =
            self.module.file(&file.path).and_then(|file| top_level::obstacle(self.snapshot, self.module, file));
        let obstacle = obstacle.filter(|why| *why != top_level::GENERATED || self.named != Some(&file.name()));
        obstacle.map_or(Ok(file.clone()), |why| Err(format!("{} {why}", file.name())))
    }

    /// A module may have only one `required_providers` block, so `providers` join that wherever it is.
    fn settings(&mut self, settings: &[&Piece], providers: &[&Piece]) -> Result<(), String> {
        let is_primary = |list: &&Block| FileKind::of(&list.file.path) != Some(FileKind::Override);
        let new_list = match piece::lists(self.module).find(is_primary) {
            _ if providers.is_empty() => None,
            Some(list) => {
                self.checked(list.file.clone())?;
                self.edits.extend(body::add_attribute(list, &items(providers, layout::indent_unit(&list.file))));
                None
            }
            None => Some(
                heading(providers, Parent::RequiredProviders)
                    + &layout::block(REQUIRED_PROVIDERS, &items(providers, "  "), "  "),
            ),
        };
        self.join("terraform", &heading(&[settings, providers].concat(), Parent::Terraform), settings, new_list)
    }

    /// Puts `pieces` and the block `last` in a block of `kind`: one that is there, or else a new one below `heading`.
    fn join(&mut self, kind: &str, heading: &str, pieces: &[&Piece], last: Option<String>) -> Result<(), String> {
        if pieces.is_empty() && last.is_none() {
            return Ok(());
        }
        let file = self.file(kind, "")?;
        let code = |unit| {
            let parts =
                [items(pieces, unit)].into_iter().chain(last.iter().map(|block| layout::with_unit(block, unit)));
            parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
        };
        let mut blocks = self.module.file(&file.path).map(File::body).into_iter().flat_map(|body| body.blocks());
        match blocks.find(|block| block.kind() == kind) {
            Some(block) => {
                let has_argument = pieces.iter().any(|piece| piece.item.as_attribute().is_some());
                let add = if has_argument { body::add_attribute } else { body::add_block };
                self.edits.extend(add(block, &code(layout::indent_unit(&file))));
            }
            None => {
                let block = format!("{heading}{}", layout::block(kind, &code("  "), "  "));
                self.blocks.entry(file.path.clone()).or_default().push(block);
            }
        }
        Ok(())
    }
}

/// `pieces` as the inside of a block: the arguments together, and then each block after a blank line.
fn items(pieces: &[&Piece], unit: &str) -> String {
    let code = |piece: &&Piece| layout::with_unit(&piece.code, unit);
    let (arguments, blocks): (Vec<_>, Vec<_>) = pieces.iter().partition(|piece| piece.item.as_attribute().is_some());
    let arguments = arguments.iter().map(code).reduce(|all, next| all + "\n" + &next);
    arguments.into_iter().chain(blocks.iter().map(code)).collect::<Vec<_>>().join("\n\n")
}

fn heading(pieces: &[&Piece], of: Parent) -> String {
    let headings = pieces.iter().flat_map(|piece| &piece.headings);
    headings.filter(|(parent, _)| *parent == of).map(|(_, comments)| comments.as_str()).collect()
}
