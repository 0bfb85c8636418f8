//! What following a definition's value finds.

use std::path::PathBuf;

use super::hop::{Form, Hop, Within};
use crate::model::Address;
use crate::prose::words_in;
use crate::text::Location;

/// One expression that reads into a definition.
#[derive(Clone, Debug)]
pub struct Read {
    /// The steps from the instance on. They may be spread over several expressions.
    pub hops: Vec<Hop>,
    /// How many of those are in earlier expressions than the one that the rest is about.
    pub earlier_hops: usize,
    /// The same code may read something of another type too, as in `(a ? aws_x.y : var.z).name`.
    pub is_shared: bool,
    /// The same code may read another definition of its type, as in `concat(aws_x.a, aws_x.b)[0].name`.
    pub has_siblings: bool,
}

#[derive(Default)]
pub struct Uses {
    /// Each place where an expression starts from it: its address, without the index.
    pub mentions: Vec<Location>,
    pub reads: Vec<Read>,
    pub escapes: Vec<Escape>,
    /// Where Terraform finds one type for an instance and something else, as in a conditional or a set.
    pub unified: Vec<Location>,
    /// Expressions that may use it, and cannot be parsed.
    pub unparsed: Vec<Location>,
    /// It is filled only where a mark is followed.
    pub(super) marked: Marked,
}

/// A place where the value at a path of names is handed on whole.
pub struct Escape {
    pub names: Vec<String>,
    pub location: Location,
    pub exit: Exit,
}

/// What takes a value out of sight.
#[derive(Clone)]
pub enum Exit {
    /// An output that no caller in sight takes.
    Output,
    /// An output of a module with a backend or a launcher, which other configurations can read.
    State,
    /// A variable with an object type, which is given as it is written.
    Typed(String),
    /// Anything else, such as a function, an argument or a remote module.
    Code,
}

/// The places where it matters that a value is sensitive, which one reaches.
#[derive(Default)]
pub struct Marked {
    /// The outputs that no caller in sight takes, each with its module's directory.
    pub outputs: Vec<(PathBuf, Address)>,
    /// The value of each `for_each` that is marked itself, and not just in its elements.
    pub collections: Vec<Location>,
    /// The value of each argument of a resource, or of a module that is out of sight, that holds a mark.
    pub arguments: Vec<Location>,
}

impl Read {
    /// Whether one element is picked right after the hop at `position`.
    pub fn is_indexed_after(&self, position: usize) -> bool {
        self.hops.get(position + 1).is_some_and(|next| matches!(next.form, Form::First | Form::Index))
    }

    /// The index in `hops` of each name in `path`, if the read goes at least that deep. `*` stands for any name.
    pub fn through<S: AsRef<str>>(&self, path: &[S]) -> Option<Vec<usize>> {
        let mut named = self.hops.iter().enumerate().filter_map(|(index, hop)| Some((index, hop.name.as_deref()?)));
        path.iter()
            .map(|wanted| {
                named.next().filter(|(_, name)| [*name, "*"].contains(&wanted.as_ref())).map(|(index, _)| index)
            })
            .collect()
    }

    /// Whether the expression that ends with the hop at `index` gives the value there, with nothing picked out of it.
    pub fn takes_whole(&self, index: usize) -> bool {
        let Hop { location: own, within, .. } = &self.hops[index];
        let is_joined =
            |next: &Hop| next.location.file.path == own.file.path && next.location.span.start == own.span.end;
        *within != Within::ReferenceList && !self.hops.get(index + 1).is_some_and(is_joined)
    }
}

impl Uses {
    pub fn none() -> &'static Self {
        static NONE: Uses = Uses {
            mentions: Vec::new(),
            reads: Vec::new(),
            escapes: Vec::new(),
            unified: Vec::new(),
            unparsed: Vec::new(),
            marked: Marked { outputs: Vec::new(), collections: Vec::new(), arguments: Vec::new() },
        };
        &NONE
    }

    /// The reads of `path`, each with [`Read::through`]'s indexes. Of those that share its last step, one is given.
    pub fn reads_of<S: AsRef<str>>(&self, path: &[S]) -> Vec<(&Read, Vec<usize>)> {
        let mut reads: Vec<_> = self
            .reads
            .iter()
            .filter_map(|read| Some((read, read.through(path).filter(|at| !at.is_empty())?)))
            .collect();
        let place = |(read, at): &(&Read, Vec<usize>)| {
            let last = &read.hops[at[at.len() - 1]].location;
            (last.file.path.clone(), last.span)
        };
        // What a value meets after a step has no bearing on that step.
        let is_later = |(read, at): &(&Read, Vec<usize>)| at[at.len() - 1] < read.earlier_hops;
        reads.sort_by_cached_key(|found| (place(found), is_later(found), !found.0.is_shared, !found.0.has_siblings));
        reads.dedup_by_key(|found| place(found));
        reads
    }

    fn holding<S: AsRef<str>>(&self, path: &[S]) -> impl Iterator<Item = &Escape> {
        self.escapes.iter().filter(move |Escape { names, .. }| {
            names.len() < path.len() && names.iter().zip(path).all(|(name, wanted)| name == wanted.as_ref())
        })
    }

    /// Where something that holds `path` is handed on whole.
    pub fn escapes_of<S: AsRef<str>>(&self, path: &[S]) -> impl Iterator<Item = &Location> {
        self.holding(path).map(|escape| &escape.location)
    }

    /// Those of [`escapes_of`](Self::escapes_of) after which deployed code may still read `path`, each once.
    pub fn hidden_reads_of(&self, path: &[String]) -> Vec<&Location> {
        let may_read = |escape: &&Escape| match (&escape.exit, path[escape.names.len()].as_str()) {
            (Exit::Output, _) => false,
            (Exit::Code | Exit::State, _) | (_, "*") => true,
            // An object type drops what it does not name.
            (Exit::Typed(written), name) => words_in(written).any(|word| word == name || word == "any"),
        };
        let mut places: Vec<_> = self.holding(path).filter(may_read).map(|escape| &escape.location).collect();
        places.sort_by_key(|at| (&at.file.path, at.span));
        places.dedup_by(|one, other| one.file.path == other.file.path && one.span.start == other.span.start);
        places
    }
}
