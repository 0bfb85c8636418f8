//! The code while a move is under way. Each stage sees what the last one wrote, and only the end result becomes edits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Refusal;
use crate::model::{Address, Context, Module, Snapshot};
use crate::rewrite::{body, deletion, layout, splice, top_level};
use crate::syntax::File;
use crate::text::{Edit, Location, SourceFile, seen_from};

pub struct Draft<'c> {
    /// It has the code before the move.
    pub start: Context<'c>,
    /// The module that the command is run on.
    pub home: &'c Module,
    pub snapshot: Snapshot,
    /// The variables that are known to pass their values on unchanged.
    pub transparent: Vec<(PathBuf, Address)>,
    pub costs: Vec<String>,
    pub notes: Vec<String>,
    /// New files take their extension, licence, indentation and line ends from this one.
    model: &'c Arc<SourceFile>,
}

pub fn module<'s>(snapshot: &'s Snapshot, dir: &Path) -> Result<&'s Module, Refusal> {
    snapshot.module(dir).map_err(ToString::to_string)
}

impl<'c> Draft<'c> {
    pub fn new(start: Context<'c>, home: &'c Module, model: &'c Arc<SourceFile>) -> Self {
        let (transparent, costs, notes) = Default::default();
        Self { start, home, snapshot: start.snapshot.clone(), transparent, costs, notes, model }
    }

    pub fn context<'s>(&self, snapshot: &'s Snapshot) -> Context<'s>
    where
        'c: 's,
    {
        Context { snapshot, ..self.start }
    }

    pub fn place(&self, at: &Location) -> String {
        at.seen_from(&self.home.dir)
    }

    pub fn apply(&mut self, edits: Vec<Edit>) -> Result<(), Refusal> {
        let place = |edit: &Edit| self.place(&Location::new(&edit.file, edit.span));
        if let Some(edit) = edits.iter().find(|edit| edit.file.is_json()) {
            return Err(format!("{} would have to change, and tfmod does not edit JSON; move it by hand", place(edit)));
        }
        let twice = |edit| format!("it would edit the text at {} twice; move it by hand", place(edit));
        self.snapshot = splice::applied(&self.snapshot, &edits).map_err(twice)?;
        Ok(())
    }

    pub fn path_in(&self, dir: &Path, name: &str) -> PathBuf {
        dir.join(name).with_extension(self.model.path.extension().unwrap_or_default())
    }

    /// Adds blocks of one `kind` to the module in `dir`, beside others of that kind or else in the usual file for them.
    pub fn append(&mut self, dir: &Path, kind: &str, code: &str) -> Result<(), Refusal> {
        let snapshot = self.snapshot.clone();
        let (module, name) = (module(&snapshot, dir)?, top_level::usual_name(kind));
        let has_place = |file: &File| {
            let is_usual = file.source.path.file_stem().is_some_and(|stem| stem == name);
            !file.source.is_absent() && (is_usual || file.body().blocks().any(|block| block.kind() == kind))
        };
        match module.files.iter().any(|file| has_place(file)) {
            true => self.append_to(&top_level::file_for(&snapshot, module, kind, "").path, kind, code),
            false => self.append_to(&self.path_in(dir, name), kind, code),
        }
    }

    pub fn append_to(&mut self, path: &Path, kind: &str, code: &str) -> Result<(), Refusal> {
        let snapshot = self.snapshot.clone();
        let module = module(&snapshot, path.parent().unwrap_or(path))?;
        let code_for = |file| layout::with_unit(code, layout::indent_unit(file));
        let edit = match module.file(path).filter(|file| !file.source.is_absent()) {
            Some(file) if let Some(why) = top_level::obstacle(&snapshot, module, file) => {
                return Err(format!("{} {why}, so no code can go there", seen_from(&self.home.dir, path)));
            }
            Some(file) if let Some(last) = top_level::last_of_group(file, kind) => {
                body::add_top_level(last, &code_for(&file.source))
            }
            Some(file) => top_level::append(module, &file.source, code),
            None => {
                let licence =
                    deletion::licence(&File::new(self.model.clone(), false)).map(|it| self.model.text(it) + "\n\n");
                let text = format!("{}{}\n", licence.unwrap_or_default(), code_for(self.model));
                Edit::create(&SourceFile::absent(path), &text.replace("\r\n", "\n"), self.model)
            }
        };
        self.apply(vec![edit])
    }

    /// Adds the locals in `code` to the module in `dir`.
    pub fn add_locals(&mut self, dir: &Path, code: &str) -> Result<(), Refusal> {
        let snapshot = self.snapshot.clone();
        let module = module(&snapshot, dir)?;
        let mut blocks = top_level::open_files(&snapshot, module).flat_map(|file| file.body().blocks());
        match blocks.find(|block| block.kind() == "locals") {
            _ if code.trim().is_empty() => Ok(()),
            Some(block) => self.apply(body::add_attribute(block, code)),
            None => self.append(dir, "resource", &layout::block("locals", code, "  ")),
        }
    }

    /// Whether `file` has to stay, empty, since its module needs one. A file that came and was emptied is never written.
    fn is_last_to_go(&self, file: &SourceFile) -> bool {
        let dir = file.path.parent().unwrap_or(&file.path);
        let (Ok(old), Ok(new)) = (self.start.snapshot.module(dir), self.snapshot.module(dir)) else { return false };
        let is_left = |it: &Arc<File>| {
            !it.source.bytes.is_empty() || !it.source.is_absent() && old.file(&it.source.path).is_some()
        };
        !new.files.iter().any(is_left) && old.files.first().is_some_and(|it| it.source.path == file.path)
    }

    /// What takes the code from the start to here.
    pub fn edits(&self) -> Result<Vec<Edit>, Refusal> {
        let mut edits = Vec::new();
        for [old, new] in self.snapshot.changes_since(self.start.snapshot) {
            match new.is_absent() {
                true if self.is_last_to_go(&old) => edits.push(Edit::replace(&old, old.whole(), "").discarding()),
                true => edits.push(Edit::delete(&old)),
                false => edits.extend(Edit::between(&Location::new(&old, old.whole()), &new)),
            }
        }
        // Edits are text, in which this stands for any other byte.
        if let Some(edit) = edits.iter().find(|edit| edit.text.contains(char::REPLACEMENT_CHARACTER)) {
            let file = seen_from(&self.home.dir, &edit.file.path);
            return Err(format!(
                "a comment that would be written to {file} is not UTF-8; save its file as UTF-8 first"
            ));
        }
        Ok(edits.into_iter().map(|edit| Edit { relocates: true, follows: true, ..edit }).collect())
    }
}
