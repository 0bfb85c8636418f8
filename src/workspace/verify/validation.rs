//! Judging the changes by `terraform validate`.
//!
//! Terraform stops after the first stage that fails, and within a stage it skips whatever depends on a block with an
//! error. So only a run with no error shows that it read the changes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};

use bstr::ByteSlice;

use super::copy::{PrivateCopy, resolved};
use super::diagnostic::Diagnostic;
use super::terraform::{Depth, Terraform};
use super::verdict::Verdict;
use crate::engine::FileChange;
use crate::prose::series;
use crate::syntax::{File, FileKind, Item};
use crate::text::{SourceFile, Span};

/// Validation gives variables no values in these blocks, and one that nothing refers to can be left out.
const SELF_CONTAINED: [&str; 5] = ["resource", "data", "ephemeral", "output", "check"];

/// The top-level block that an error is in, as the copy holds it with the changes.
struct FaultyBlock {
    file: Arc<SourceFile>,
    span: Span,
    /// Such as `output "id"`.
    header: String,
    is_self_contained: bool,
    is_changed: bool,
}

pub fn judge(terraform: &Terraform, changes: &[FileChange], copy: &PrivateCopy) -> io::Result<Verdict> {
    let with_blocks = |errors: Vec<Diagnostic>| {
        errors.into_iter().map(|error| (FaultyBlock::of(&error, terraform, changes, copy), error)).collect::<Vec<_>>()
    };
    let after = match copy.with_changes(changes, || terraform.validate().map(with_blocks))? {
        Ok(errors) => errors,
        Err(obstacle) => return Ok(Verdict::cannot_tell(&obstacle)),
    };
    let mut verdict = Verdict::default();
    if after.is_empty() {
        verdict.note("valid with the changes".to_owned());
        return Ok(verdict);
    }
    let before = match terraform.validate() {
        Ok(errors) => errors,
        Err(obstacle) => return Ok(Verdict::cannot_tell(&format!("without the changes, {obstacle}"))),
    };

    let is_old = |error: &Diagnostic| before.iter().any(|old| old.identity() == error.identity());
    let separable = after.iter().map(|(block, error)| {
        block.as_ref().filter(|block| block.is_self_contained && !block.is_changed && is_old(error))
    });
    if let Some(blocks) = separable.collect::<Option<Vec<_>>>() {
        let without_them = || copy.with_changes(&removals(&blocks), || terraform.validate());
        if copy.with_changes(changes, without_them)??.is_ok_and(|errors| errors.is_empty()) {
            let mut headers: Vec<_> = blocks.iter().map(|block| format!("`{}`", block.header)).collect();
            headers.dedup();
            verdict.note("valid with the changes, but for what had an error before".to_owned());
            verdict.note(format!("not checked, as it had an error before: {}", series(headers)));
            return Ok(verdict);
        }
    }

    let command = terraform.title(Depth::Validate);
    for (block, error) in &after {
        let shown =
            if block.as_ref().is_some_and(|it| it.is_self_contained) { error.in_full() } else { error.headline() };
        if is_old(error) {
            verdict.doubt(&format!("an earlier error may stop `{command}` before it reaches the changes: {shown}"));
        } else if before.is_empty() || block.as_ref().is_some_and(|block| block.is_changed) {
            verdict.object(format!("the changes add an error: {shown}"));
        } else {
            verdict.doubt(&format!("the changes add this error, or an earlier one hid it: {shown}"));
        }
    }
    Ok(verdict)
}

impl FaultyBlock {
    fn of(error: &Diagnostic, terraform: &Terraform, changes: &[FileChange], copy: &PrivateCopy) -> Option<Self> {
        let (name, offset) = error.position()?;
        let path = resolved(&terraform.working_dir().join(name));
        let file = File::new(SourceFile::new(&path, fs::read(&path).ok()?), false);
        // A JSON file is outlined as a translation, with other offsets.
        if !path.starts_with(copy.top()) || file.is_json() || !FileKind::of(name)?.is_configuration() {
            return None;
        }
        let block = file.body().enclosing(offset).next().and_then(Item::as_block)?;
        let change = changes.iter().find(|change| copy.counterpart(&change.path).as_ref() == Some(&path));
        Some(Self {
            file: file.source.clone(),
            span: block.span(),
            header: file.source.text(block.header().span).into_owned(),
            is_self_contained: SELF_CONTAINED.contains(&block.kind()),
            is_changed: change.is_some_and(|change| !change.before.bytes.contains_str(file.source.slice(block.span()))),
        })
    }
}

/// Changes to the copy that put blanks in place of `blocks`.
fn removals(blocks: &[&FaultyBlock]) -> Vec<FileChange> {
    let mut files: BTreeMap<&PathBuf, (&Arc<SourceFile>, Vec<u8>)> = BTreeMap::new();
    for FaultyBlock { file, span, .. } in blocks {
        files.entry(&file.path).or_insert_with(|| (file, file.bytes.clone())).1[span.range()].fill(b' ');
    }
    let change = |(path, (before, bytes)): (&PathBuf, (&Arc<SourceFile>, Vec<u8>))| FileChange {
        path: path.clone(),
        before: before.clone(),
        after: SourceFile::new(path, bytes),
    };
    files.into_iter().map(change).collect()
}
