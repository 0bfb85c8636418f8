//! One Terraform file, outlined the first time that someone looks inside.

use std::sync::{Arc, OnceLock};

use super::json::{self, Translation};
use super::{Body, FileKind, ReferredNames, lexer, outline};
use crate::text::{Location, Problem, SourceFile};

pub struct File {
    pub source: Arc<SourceFile>,
    /// False for a file that is only context: one that was not asked for, or that is ignored or excluded.
    pub selected: bool,
    kind: Option<FileKind>,
    referred_names: OnceLock<ReferredNames>,
    parsed: OnceLock<Result<Parsed, Problem>>,
}

struct Parsed {
    body: Body,
    translation: Option<Translation>,
}

static EMPTY: Body = Body { items: Vec::new() };

impl File {
    pub fn new(source: Arc<SourceFile>, selected: bool) -> Arc<Self> {
        Arc::new(Self {
            kind: FileKind::of(&source.path),
            source,
            selected,
            referred_names: OnceLock::new(),
            parsed: OnceLock::new(),
        })
    }

    /// None for a name that means nothing to Terraform.
    pub(crate) fn kind(&self) -> Option<FileKind> {
        self.kind
    }

    pub fn is_json(&self) -> bool {
        self.source.is_json()
    }

    pub fn is_override(&self) -> bool {
        self.kind == Some(FileKind::Override)
    }

    fn parsed(&self) -> Result<&Parsed, &Problem> {
        let parse = || {
            if !self.is_json() {
                return Ok(Parsed { body: outline(&self.source)?, translation: None });
            }
            let translation = json::translate(&self.source, self.kind)?;
            let body = outline(&translation.native).map_err(|problem| Problem { line: None, ..problem })?;
            Ok(Parsed { body, translation: Some(translation) })
        };
        self.parsed.get_or_init(|| parse().map_err(|problem| lexer::blame_conflict(&self.source, problem))).as_ref()
    }

    /// The outline. A file that cannot be read has an empty one; the engine then reports its [`problem`](Self::problem).
    pub fn body(&self) -> &Body {
        self.parsed().map_or(&EMPTY, |parsed| &parsed.body)
    }

    pub(crate) fn referred_names(&self) -> &ReferredNames {
        self.referred_names.get_or_init(|| {
            let translation = self.is_json().then(|| self.parsed().ok()?.translation.as_ref()).flatten();
            ReferredNames::of(&translation.map_or(&self.source, |translation| &translation.native).bytes)
        })
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.parsed().err()
    }

    /// A quick check for a file that may never be outlined: everything that it opens is closed.
    pub(crate) fn check_balance(&self) -> Result<(), Problem> {
        match self.is_json() || self.parsed.get().is_some() {
            true => self.problem().cloned().map_or(Ok(()), Err),
            false => lexer::check_balance(&self.source).map_err(|problem| lexer::blame_conflict(&self.source, problem)),
        }
    }

    /// The problem, if someone has looked inside and met one.
    pub(crate) fn problem_so_far(&self) -> Option<Problem> {
        self.parsed.get()?.as_ref().err().cloned()
    }

    /// A location from this file's outline as a place in the saved file, which differs for JSON.
    pub(crate) fn saved_location(&self, location: &Location) -> Location {
        match self.parsed().ok().and_then(|parsed| parsed.translation.as_ref()) {
            Some(translation) => Location::new(&self.source, translation.origin(location.span)),
            None => location.clone(),
        }
    }
}
