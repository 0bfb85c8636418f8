//! The user's editor, run on copies of files.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;

use crate::text::{Location, SourceFile};
use crate::workspace::read_source;

const FALLBACK: &str = if cfg!(windows) { "notepad" } else { "vi" };

/// Editors that take `+LINE`.
const OPEN_AT_A_LINE: [&str; 7] = ["vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro"];

/// `texts` as the user saves them. The editor starts at `start` if it can.
pub fn edit(texts: &[Arc<SourceFile>], start: &Location) -> Result<Vec<Arc<SourceFile>>> {
    let setting = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| env::var(name).ok()).find(|set| !set.is_empty());
    let setting = setting.unwrap_or_else(|| FALLBACK.to_owned());
    // A bare path may hold spaces or, on Windows, backslashes.
    let words = if Path::new(&setting).is_file() { Ok(vec![setting.clone()]) } else { shell_words::split(&setting) };
    let words = words.unwrap_or_default();
    let (program, arguments) =
        words.split_first().with_context(|| format!("the editor `{setting}` is not a command"))?;
    let takes_line =
        Path::new(program).file_stem().is_some_and(|name| OPEN_AT_A_LINE.iter().any(|known| name == *known));

    let edit_one = |text: &Arc<SourceFile>| {
        let folder = tempfile::Builder::new().prefix("tfmod-edit-").tempdir()?;
        let copy = folder.path().join(&*text.name());
        fs::write(&copy, &text.bytes)?;
        let line = (takes_line && text.path == start.file.path).then(|| format!("+{}", start.line()));
        // Standard output may be collecting the patch.
        let status = Command::new(program).args(arguments).args(line).arg(&copy).stdout(io::stderr()).status();
        let status = status.with_context(|| format!("the editor `{setting}` cannot be started; set EDITOR"))?;
        ensure!(status.success(), "the editor failed ({status}), so the edit is dropped");
        let saved = read_source(&copy)?;
        ensure!(!saved.bytes.trim().is_empty(), "the file was saved empty, so the edit is dropped");
        Ok(text.edited(saved.bytes.clone()))
    };
    texts.iter().map(edit_one).collect()
}
