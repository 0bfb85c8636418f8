//! OpenTofu reads `x.tofu` in place of `x.tf`, and Terraform reads only the latter. A module with such twins is two.

use std::path::Path;

use super::{Declaration, Module};
use crate::syntax::FileKind;

/// The programs that load a module. They differ in the files that they read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Terraform,
    OpenTofu,
}

impl Module {
    /// The programs that see different files here: both where there is a `.tofu` file.
    pub(crate) fn tools(&self) -> &'static [Tool] {
        let has_own = self.files.iter().any(|file| !self.is_read_by(Tool::Terraform, &file.source.path));
        if has_own { &[Tool::Terraform, Tool::OpenTofu] } else { &[Tool::Terraform] }
    }

    /// Terraform passes over `.tofu` files, and OpenTofu over a `.tf` file that has a `.tofu` file of the same name.
    pub(crate) fn is_read_by(&self, tool: Tool, path: &Path) -> bool {
        if tool == Tool::Terraform {
            let bytes = path.as_os_str().as_encoded_bytes();
            return !bytes.strip_suffix(b".json").unwrap_or(bytes).ends_with(b".tofu");
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (name, json) = name.strip_suffix(".json").map_or((&*name, ""), |name| (name, ".json"));
        let twin = name.strip_suffix(".tf").map(|stem| path.with_file_name(format!("{stem}.tofu{json}")));
        twin.is_none_or(|twin| self.position(&twin).is_none())
    }

    /// The declarations of `address` that `tool` reads, less overrides.
    pub(crate) fn declared_for(&self, tool: Tool, address: &str) -> Vec<Declaration<'_>> {
        let mut declarations = self.declarations(address);
        declarations.retain(|declaration| {
            let path = &declaration.block.file.path;
            self.is_read_by(tool, path) && FileKind::of(path) != Some(FileKind::Override)
        });
        declarations
    }

    pub(crate) fn declares(&self, tool: Tool, address: &str) -> bool {
        !self.declared_for(tool, address).is_empty()
    }

    /// The module as Terraform reads it and as OpenTofu does, if a file of one stands in for a file of the other.
    pub(crate) fn readings(&self) -> Option<[Self; 2]> {
        let reading = |tool| {
            let files = self.files.iter().filter(|file| self.is_read_by(tool, &file.source.path));
            Self::new(&self.dir, files.cloned().collect(), self.lock_file.clone())
        };
        let has_twins =
            self.tools().len() > 1 && self.files.iter().any(|file| !self.is_read_by(Tool::OpenTofu, &file.source.path));
        has_twins.then(|| [Tool::Terraform, Tool::OpenTofu].map(reading))
    }
}
