//! Keeps what reads a path in step with it: references, `ignore_changes` entries and expansion markers.

use std::collections::{BTreeSet, HashMap};

use super::step::Step;
use super::subject::{Remark, Subject};
use crate::model::schema::Shape;
use crate::prose::{series, words_in};
use crate::references::{Form, Hop, Read, hops_of};
use crate::rewrite::code::spliced;
use crate::rewrite::ignore_changes::{Entry, IgnoreChanges, IgnoreList, Member};
use crate::syntax::parse_expression;
use crate::text::{Edit, Location, Span};

/// A path's move.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub from: &'a [String],
    pub to: &'a [String],
}

impl Move<'_> {
    /// How many enclosing blocks the two paths share.
    pub fn shared_depth(&self) -> usize {
        let shared = self.from.iter().zip(self.to).take_while(|(from, to)| from == to).count();
        shared.min(self.from.len() - 1).min(self.to.len() - 1)
    }

    pub fn is_in_place(&self) -> bool {
        self.from.len() == self.to.len() && self.shared_depth() == self.from.len() - 1
    }

    /// Whether the path is a map where it comes from, and an argument of any type where it goes.
    pub fn leaves_a_map(&self, subject: &Subject) -> bool {
        subject
            .old_schema()
            .is_some_and(|old| old.field_at(self.from).is_some_and(|field| matches!(field.shape, Shape::Map(_))))
            && subject
                .schema()
                .is_some_and(|new| new.field_at(self.to).is_some_and(|field| field.shape == Shape::Dynamic))
    }

    /// The names below the shared blocks as a path, each block with its index. `None` if one is a set.
    pub fn tail(&self, subject: &Subject, first_index: &str) -> Option<String> {
        let schema = subject.schema();
        let step =
            |depth: usize| match schema.as_ref().and_then(|schema| Some(&schema.field_at(&self.to[..=depth])?.shape)) {
                _ if depth + 1 == self.to.len() => Some(self.to[depth].clone()),
                Some(Shape::Set(_)) => None,
                Some(Shape::Object(_)) => Some(self.to[depth].clone()),
                _ => Some(format!("{}{first_index}", self.to[depth])),
            };
        Some((self.shared_depth()..self.to.len()).map(step).collect::<Option<Vec<_>>>()?.join("."))
    }

    /// The edit that moves one read, whose names are the `hops` at `at`.
    pub fn edit(&self, subject: &Subject, hops: &[Hop], at: &[usize]) -> Option<Edit> {
        let moved = &hops[at[self.shared_depth()]..=at[at.len() - 1]];
        let (first, last) = (&moved[0], &moved[moved.len() - 1]);
        if self.is_in_place() {
            return Some(Edit::replace(&last.location.file, last.name_location().span, &self.to[self.to.len() - 1]));
        }
        let is_joined = |pair: &[Hop]| {
            pair[0].location.file.path == pair[1].location.file.path
                && pair[0].location.span.end == pair[1].location.span.start
        };
        let is_plain = moved.iter().all(|hop| matches!(hop.form, Form::Bare | Form::Dot | Form::Key | Form::First))
            && moved.windows(2).all(is_joined);
        let tail = self.tail(subject, if last.is_in_legacy_splat() { ".0" } else { "[0]" }).filter(|_| is_plain)?;
        let dot = if first.form == Form::Bare { "" } else { "." };
        Some(Edit::replace(&first.location.file, first.location.span.to(last.location.span), format!("{dot}{tail}")))
    }
}

/// Where the last of the names at `at` is written.
pub fn place(read: &Read, at: &[usize]) -> Location {
    read.hops[at[at.len() - 1]].name_location()
}

/// An expression that may read `name` and cannot be parsed.
pub fn unparsed<'a>(subject: &Subject<'a, '_>, name: &str) -> Option<&'a Location> {
    subject.uses().unparsed.iter().find(|expression| expression.text().contains(name))
}

/// Where the value that holds `path` goes out of sight, as the end of a sentence.
pub fn escape(subject: &Subject, path: &[String]) -> Option<String> {
    let places: BTreeSet<_> = subject.uses().escapes_of(path).map(|at| subject.place(at)).collect();
    let read = match path.last().filter(|_| !places.is_empty())?.as_str() {
        "*" => "reads it there".to_owned(),
        name => format!("reads `{name}` from it"),
    };
    Some(format!(
        "the whole value is passed on at {}, and whatever {read} must change too",
        series(places.iter().take(3))
    ))
}

/// What to say at each place behind which a step cannot find the reads of a path whose meaning has changed.
/// Unlike a read of a name that is gone, Terraform does not notice those.
pub fn hidden(subject: &Subject, step: &Step, then: &str) -> Vec<Remark> {
    let places = if step.follows_meaning() { subject.uses().hidden_reads_of(&step.path) } else { Vec::new() };
    let remark = |at: &Location| Remark {
        at: at.clone(),
        message: format!("`{}` changes its meaning, and may be read from what is passed on here", step.dotted()),
        advice: format!("pass on only the attributes that are needed, and run again; or wherever it is read: {then}"),
    };
    places.into_iter().map(remark).collect()
}

/// An `ignore_changes` entry, or a marker, as a read.
pub struct Listed {
    pub read: Read,
    pub source: Member,
}

impl Listed {
    pub fn names(&self) -> Vec<&str> {
        self.read.hops.iter().filter_map(|hop| hop.name.as_deref()).collect()
    }

    /// An edit inside a marker replaces the comment.
    pub fn own(&self, edit: Edit) -> Edit {
        let Member::Marker(comment) = self.source else { return edit };
        let [before, after] = [Span::new(comment.start, edit.span.start), Span::new(edit.span.end, comment.end)]
            .map(|part| edit.file.text(part));
        Edit::replace(&edit.file, comment, format!("{before}{}{after}", edit.text)).discarding()
    }
}

/// `edits`, which are to `list`, with the removal of each entry or marker that they would make the same as another.
pub fn without_repeats(list: &IgnoreList, mut edits: Vec<Edit>) -> Vec<Edit> {
    let entries = list.entries.iter().enumerate().map(|(index, &span)| (span, Member::Entry(index)));
    let mut members: Vec<_> = entries.chain(list.markers().map(|(span, _)| (span, Member::Marker(span)))).collect();
    let is_in = |span: Span, edit: &Edit| edit.file.path == list.file().path && span.contains(edit.span);
    let is_explained =
        |span: Span| list.comments.iter().any(|it| list.file().on_one_line(Span::new(span.end, it.start)));
    // Of two, the one with a comment stays, or else the one that was there.
    members.sort_by_key(|&(span, _)| (!is_explained(span), edits.iter().any(|edit| is_in(span, edit))));
    let (mut seen, mut repeats) = (HashMap::new(), Vec::new());
    for (span, member) in members {
        let mut own: Vec<_> =
            edits.iter().filter(|edit| is_in(span, edit)).map(|it| (it.span, it.text.clone())).collect();
        own.sort();
        let (is_edited, text) = (!own.is_empty(), spliced(list.file(), span, own));
        let key = match member {
            Member::Entry(_) => Entry::parse(&text).path().map_or(text, |path| path.to_string()),
            Member::Marker(_) => text,
        };
        if seen.insert(key, is_edited).is_some_and(|was_edited| was_edited || is_edited) {
            edits.retain(|edit| !is_in(span, edit));
            repeats.push(member);
        }
    }
    edits.extend(list.remove_members(&repeats));
    edits
}

/// The entries and markers in `list` that are paths.
pub fn listed(list: &IgnoreList) -> Vec<Listed> {
    let file = list.file();
    let unquoted = |span: Span| {
        if file.slice(span).starts_with(b"\"") && span.len() > 2 {
            Span::new(span.start + 1, span.end - 1)
        } else {
            span
        }
    };
    let entries = list.entries.iter().enumerate().map(|(index, &span)| (unquoted(span), Member::Entry(index)));
    let markers = list.markers().filter_map(|(comment, pattern)| {
        let start = comment.start + file.text(comment).rfind(&pattern)?;
        Some((Span::new(start, start + pattern.len()), Member::Marker(comment)))
    });
    let listed = |(span, source)| {
        Some(Listed {
            read: Read {
                hops: hops_of(file, &parse_expression(file, span).ok()?)?,
                earlier_hops: 0,
                is_shared: false,
                has_siblings: false,
            },
            source,
        })
    };
    entries.chain(markers).filter_map(listed).collect()
}

/// Why a step on `name` cannot go on, if an entry that is no path, such as `"tags.%"`, may be about that name.
pub fn unreadable_entry(subject: &Subject, name: &str) -> Option<String> {
    IgnoreChanges::of(subject.resource).lists.iter().find_map(|list| {
        let paths: Vec<_> = listed(list).into_iter().map(|listed| listed.source).collect();
        let mut others = list.entries.iter().enumerate().filter(|(index, _)| !paths.contains(&Member::Entry(*index)));
        let names_it = |entry: Span| words_in(&list.file().text(entry)).any(|word| word == name);
        let at = Location::new(list.file(), *others.find(|(_, entry)| names_it(**entry))?.1);
        Some(format!("the `ignore_changes` entry at {at} is in a form that only `-c default` can rewrite"))
    })
}

/// Whether every deployed instance is known to have `key` in its map `name`. That takes a state that holds the resource,
/// or a root module with the local backend, whose states are all in sight.
pub fn state_has_key(subject: &Subject, name: &str, key: &str) -> bool {
    let (context, module) = (subject.pass.context, subject.pass.module);
    let is_in_sight =
        !module.has_own_state() && subject.pass.is_root() && context.snapshot.launchers_of(&module.dir).is_empty();
    let given = context.inputs.states.iter().flat_map(|state| state.instances(&subject.address)).collect::<Vec<_>>();
    let local = context.snapshot.local_states(&module.dir).iter().flat_map(|state| state.instances(&subject.address));
    (is_in_sight || !given.is_empty()) && local.chain(given).all(|instance| instance.attribute(name).get(key).is_some())
}
