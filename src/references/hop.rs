//! One step of a read, and where it is written.

use std::sync::Arc;

use crate::syntax::{Access, AccessKind, Expr};
use crate::text::{Location, SourceFile, Span};

#[derive(Clone, Debug)]
pub struct Hop {
    /// `None` for an index or a splat.
    pub name: Option<String>,
    pub form: Form,
    /// With its dot or brackets.
    pub location: Location,
    /// Where the expression that ends with this step starts.
    pub expression_start: usize,
    pub within: Within,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The first name of an `ignore_changes` entry.
    Bare,
    /// `.name`
    Dot,
    /// `["name"]`
    Key,
    /// The second argument of `lookup`.
    Lookup,
    /// `[0]` or `.0`
    First,
    Index,
    Splat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    Expression,
    /// A list such as `replace_triggered_by`, which takes only plain references.
    ReferenceList,
    Splat,
    /// After `.*`, where `[0]` would end the splat and `.0` does not.
    LegacySplat,
}

impl Hop {
    /// The number that it is, if that is written out.
    pub fn index(&self) -> Option<usize> {
        self.location.text().trim_matches(['[', ']', '.', ' ']).parse().ok()
    }

    pub(super) fn new(file: &Arc<SourceFile>, access: &Access, expression_start: usize, within: Within) -> Self {
        let form = match &access.kind {
            AccessKind::Attribute(_) => Form::Dot,
            AccessKind::Index(key) if key.as_str().is_some() => Form::Key,
            AccessKind::Index(_) | AccessKind::LegacyIndex(_) if ["[0]", ".0"].contains(&&*file.text(access.span)) => {
                Form::First
            }
            AccessKind::Index(_) | AccessKind::LegacyIndex(_) => Form::Index,
            AccessKind::Splat | AccessKind::LegacySplat => Form::Splat,
        };
        Self {
            name: access.name().map(str::to_owned),
            form,
            location: Location::new(file, access.span),
            expression_start,
            within,
        }
    }

    /// Where the name is written, without its dot, quotes or brackets.
    pub fn name_location(&self) -> Location {
        let (span, name) = (self.location.span, self.name.as_deref().unwrap_or_default());
        let start = self.location.text().rfind(name).map(|at| span.start + at);
        Location::new(&self.location.file, start.map_or(span, |start| Span::new(start, start + name.len())))
    }

    pub fn is_in_legacy_splat(&self) -> bool {
        self.within == Within::LegacySplat
    }

    /// Whether the expression up to here is the value itself, so that a function can be put around it.
    pub fn can_be_wrapped(&self) -> bool {
        self.within == Within::Expression && matches!(self.form, Form::Dot | Form::Key)
    }
}

/// The steps of a path that starts inside a resource, as an `ignore_changes` entry does.
pub fn hops_of(file: &Arc<SourceFile>, entry: &Expr) -> Option<Vec<Hop>> {
    let (root, steps) = entry.as_reference()?;
    let (start, within) = (entry.span.start, Within::ReferenceList);
    let location = Location::new(file, Span::new(start, start + root.len()));
    let first = Hop { name: Some(root.to_owned()), form: Form::Bare, location, expression_start: start, within };
    Some([first].into_iter().chain(steps.iter().map(|step| Hop::new(file, step, start, within))).collect())
}
