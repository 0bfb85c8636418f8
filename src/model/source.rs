//! The directories that a `source` argument can name.

use std::path::{Component, Path, PathBuf};

use super::Module;
use crate::syntax::{Attribute, Expr, ExprKind};

/// Stands for text that is not known. No path holds it.
pub const UNKNOWN: char = '\0';
/// Past any of these, a source is taken as unknown.
pub(super) const MOST_FORMS: usize = 64;
const MOST_STEPS: usize = 1_000;
const MOST_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The local directories that it is known to name.
    pub dirs: Vec<PathBuf>,
    /// How it ends, in each form whose start is unknown.
    endings: Vec<String>,
    /// It names one module, whatever the inputs.
    pub is_certain: bool,
}

impl Source {
    /// `argument` is written in `dir`, and sees the locals and variables of `module`.
    pub fn of(argument: &Attribute, dir: &Path, module: Option<&Module>, real: impl Fn(&Path) -> PathBuf) -> Self {
        Self::of_forms(source_forms(argument, module), dir, real)
    }

    /// `forms` are the texts that it may be, with [`UNKNOWN`] for each piece that is not known.
    pub fn of_forms(forms: Vec<String>, dir: &Path, real: impl Fn(&Path) -> PathBuf) -> Self {
        let mut source = Self { is_certain: forms.len() == 1, ..Self::default() };
        for form in forms {
            match form.rsplit_once(UNKNOWN) {
                None => source.dirs.extend(local_dir(dir, &form).map(|dir| real(&dir))),
                Some((_, ending)) if form.starts_with([UNKNOWN, '.', '/']) => source.endings.push(ending.to_owned()),
                Some(_) => {}
            }
        }
        source.is_certain &= source.endings.is_empty();
        source
    }

    /// This source where it is not known what directory it starts from.
    pub fn unanchored(mut self) -> Self {
        let names = self.dirs.drain(..).filter_map(|dir| Some(format!("/{}", dir.file_name()?.to_string_lossy())));
        self.endings.extend(names.collect::<Vec<_>>());
        Self { is_certain: false, ..self }
    }

    /// Whether it has a form that is not wholly known, and could be local.
    pub fn is_open(&self) -> bool {
        !self.endings.is_empty()
    }

    pub fn may_name(&self, dir: &Path) -> bool {
        let ends_it = |ending: &String| {
            let text = dir.to_string_lossy().replace('\\', "/");
            let ending = ending.replace("//", "/");
            let last_names = ending.rsplit("./").next().unwrap_or_default();
            text.ends_with(last_names.trim_end_matches(['/', '.']))
        };
        self.dirs.iter().any(|named| named == dir) || self.endings.iter().any(ends_it)
    }
}

/// Each text that `argument` may have, with [`UNKNOWN`] for the parts that are not known.
pub fn source_forms(argument: &Attribute, module: Option<&Module>) -> Vec<String> {
    match (argument.string(), argument.expr()) {
        (Some(literal), _) => vec![literal],
        (_, Ok(expr)) => Folder { module, steps: 0 }.forms(expr),
        _ => vec![UNKNOWN.to_string()],
    }
}

/// The directory that `source`, written in `dir`, names if it is local.
pub fn local_dir(dir: &Path, source: &str) -> Option<PathBuf> {
    let source = source.replace('\\', "/");
    let is_local = ["./", "../", "/"].iter().any(|start| source.starts_with(start)) || source == "." || source == "..";
    is_local.then(|| normalise(&dir.join(source)))
}

/// The `source` that names the module in `callee`, for a call in `dir`.
pub fn local_source(dir: &Path, callee: &Path) -> String {
    let path = crate::text::seen_from(dir, callee);
    match path.as_str() {
        ".." => "../".to_owned(),
        _ if path.starts_with("../") => path,
        _ => format!("./{path}"),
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

/// Each text that one form of each of `pieces` gives.
pub(super) fn joined(pieces: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    pieces.fold(vec![String::new()], |starts, ends| {
        let is_too_much = starts.len() * ends.len() > MOST_FORMS || starts.iter().any(|start| start.len() > MOST_BYTES);
        let joined = starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")));
        if is_too_much { vec![UNKNOWN.to_string()] } else { joined.collect() }
    })
}

/// Joins the strings of a computed source. The evaluator cannot do it, since it asks the graph for a module's callers.
struct Folder<'m> {
    module: Option<&'m Module>,
    steps: usize,
}

impl Folder<'_> {
    fn forms(&mut self, expr: &Expr) -> Vec<String> {
        self.steps += 1;
        let (expr, unknown) = (expr.unwrapped(), || vec![UNKNOWN.to_string()]);
        let forms = match (&expr.kind, expr.as_reference()) {
            _ if self.steps > MOST_STEPS => unknown(),
            (ExprKind::String(text), _) => vec![text.clone()],
            (ExprKind::Conditional(parts), _) => parts[1..].iter().flat_map(|arm| self.forms(arm)).collect(),
            (ExprKind::Template(parts), _) => joined(parts.iter().map(|part| self.forms(part))),
            (_, Some(("path", [name]))) if name.name() == Some("module") => vec![".".to_owned()],
            (_, Some((root @ ("local" | "var"), [name]))) => {
                let address = format!("{root}.{}", name.name().unwrap_or_default());
                let declarations = self.module.map(|module| module.declarations(&address)).unwrap_or_default();
                let values = declarations
                    .iter()
                    .filter_map(|declared| declared.local.or(declared.block.body.attribute("default")));
                let mut forms: Vec<_> =
                    values.flat_map(|value| value.expr().map_or_else(|_| unknown(), |expr| self.forms(expr))).collect();
                forms.extend((root == "var" || forms.is_empty()).then(|| UNKNOWN.to_string()));
                forms
            }
            _ => unknown(),
        };
        if forms.len() > MOST_FORMS || forms.iter().any(|form| form.len() > 4096) { unknown() } else { forms }
    }
}
