//! Writes a path where its parent exists: in blocks, and in objects that are written out.

use super::relocate::{NEEDS_BLOCK, writing};
use super::repeater::rekeying;
use super::{Observed, decline};
use crate::finding::Safety;
use crate::language::emit::{Bindings, Term};
use crate::language::fit::unvouched;
use crate::language::objects::{self, ObjectSite};
use crate::language::sensitivity::new_mark;
use crate::language::site::{self, Site, applies};
use crate::language::step::{Replacement, Set, Step};
use crate::language::subject::{Change, Observation, Remark, Subject};
use crate::language::sweep::merged;
use crate::model::schema::{Field, Shape, is_meta_argument};
use crate::rewrite::body::{self, ItemKind};
use crate::rewrite::code::Code;
use crate::rewrite::cursor::Cursor;
use crate::rewrite::placement::{self, comes_first};
use crate::syntax::{BinaryOperator, ExprKind, Item, is_identifier};
use crate::text::Location;

pub fn set(subject: &Subject, step: &Step, set: &Set) -> Observed {
    let setter = Setter { subject, step, set, name: &step.path[step.path.len() - 1] };
    let in_blocks = site::sites(subject, step).into_iter().map(|site| setter.in_block(&site));
    let in_objects = objects::sites(subject, step).into_iter().map(|site| setter.in_object(&site));
    let changes: Vec<_> = in_blocks.chain(in_objects).collect::<Result<_, _>>()?;
    Ok(Vec::from_iter(changes.into_iter().flatten().reduce(merged).map(Observation::Change)))
}

struct Setter<'a, 'm> {
    subject: &'a Subject<'a, 'm>,
    step: &'a Step,
    set: &'a Set,
    name: &'a str,
}

/// Whether the definition's type takes what the step writes.
#[derive(PartialEq, Eq)]
enum Fit {
    Takes,
    Lacks,
    NoSchema,
}

impl<'a> Setter<'a, '_> {
    fn may_write(&self, is_absent: bool) -> bool {
        let needs_old = matches!(&self.set.value, Replacement::Value(formula) if formula.uses("old"));
        if is_absent { !needs_old } else { self.set.overwrite }
    }

    fn falls_back(&self, old: &Term) -> bool {
        self.set.fallback && matches!(old, Term::Code(old) if self.subject.pass.may_be_null(old))
    }

    fn in_block(&self, site: &Site<'a>) -> Result<Option<Change>, Remark> {
        let (resource, is_absent) = (self.subject.resource, site.items.is_empty());
        // An override is merged with its base, so a top-level name is absent only if both lack it.
        let is_set_elsewhere = is_absent
            && site.chain.len() == 1
            && (!resource.items(self.name).is_empty() || !std::ptr::eq(site.chain[0], resource.block));
        if is_set_elsewhere || !self.may_write(is_absent) && !self.falls_back(&Term::of(&site.items)) {
            return Ok(None);
        }
        let (at, bindings) = (site.location(), site.bindings(self.subject));
        let fit = if is_absent { self.fit(site) } else { Fit::Takes };
        if fit == Fit::Lacks || !applies(self.step, &bindings, &at)? {
            return Ok(None);
        }
        if is_absent && !is_identifier(self.name) {
            return Err(decline(self.step, at, &self.message(is_absent), "only a map can have such a key"));
        }
        let holder = Cursor::Block(site.holder());
        let change = match (&self.set.value, &site.items[..]) {
            (Replacement::Value(_), []) => self.argument(holder, None, &bindings, at)?,
            (Replacement::Value(_), [Item::Attribute(old)]) => {
                self.argument(holder, Some(Code::value_of(old)), &bindings, at)?
            }
            (blocks, []) => {
                let message = self.message(is_absent);
                let code = bindings
                    .write(self.name, blocks)
                    .ok_or_else(|| decline(self.step, at.clone(), &message, NEEDS_BLOCK))?;
                (!code.is_empty())
                    .then(|| Change::new(at, message, writing(&code), body::add_block(site.holder(), &code)))
            }
            _ => {
                let why = "only an argument can be overwritten, and only with a value";
                return Err(decline(self.step, at, &self.message(is_absent), why));
            }
        };
        Ok(change.map(|change| if fit == Fit::NoSchema { self.unchecked(change) } else { change }))
    }

    fn in_object(&self, site: &ObjectSite<'a>) -> Result<Option<Change>, Remark> {
        let (old, at, bindings) = (site.old(), site.location(), site.bindings(self.subject));
        let is_open = site.value.has_names();
        // Of a value that is worked out, it is not known whether it has the field.
        let may_write = self.may_write(old.is_none())
            || !is_open && self.set.overwrite
            || old.clone().is_some_and(|old| self.falls_back(&Term::Code(old)));
        if !may_write || !applies(self.step, &bindings, &at)? {
            return Ok(None);
        }
        match self.set.value {
            _ if !is_open => Err(site.closed(self.step)),
            Replacement::Value(_) => self.argument(site.value, old, &bindings, at),
            Replacement::Blocks { .. } => Err(decline(
                self.step,
                at,
                &self.message(old.is_none()),
                "a value that is written with `=` cannot hold a block",
            )),
        }
    }

    /// Nothing, if `old` is the value already.
    fn argument(
        &self,
        holder: Cursor,
        old: Option<Code>,
        bindings: &Bindings,
        at: Location,
    ) -> Result<Option<Change>, Remark> {
        let Replacement::Value(formula) = &self.set.value else { return Ok(None) };
        let message = self.message(old.is_none());
        let new =
            if old.is_some() && !self.set.fallback { bindings.converted(formula) } else { bindings.value(formula) };
        let new = new.ok_or_else(|| decline(self.step, at.clone(), &message, NEEDS_BLOCK))?;
        let (cost, new) = match &old {
            Some(old) if self.set.fallback => (new_mark(self.subject, old, &new), self.or_else(old, new)),
            _ => (None, new),
        };
        let is_new = |old: &Code| {
            old.text() == new.text()
                || old.expr().is_some_and(|expr| formula.is_verbatim && new.is_written_as(old.file(), expr))
                || old.constant().is_some() && old.constant() == new.constant()
        };
        if old.as_ref().is_some_and(is_new) {
            return Ok(None);
        }
        let summary = writing(&format!("{} = {}", self.name, new.text()));
        let safety =
            cost.into_iter().chain(rekeying(self.subject, self.step, &new)).fold(Safety::Safe, Safety::and_cost);
        let edits = match holder {
            Cursor::Block(top) if old.is_none() && self.step.path.len() == 1 && comes_first(top.kind(), self.name) => {
                let code = format!("{} = {}", self.name, new.text());
                Some(placement::add(top, true, self.name, &code, ItemKind::Argument))
            }
            _ => holder.set(self.name, &new),
        };
        let suits_legacy_syntax = new.suits_legacy_syntax();
        Ok(edits.map(|edits| Change { safety, suits_legacy_syntax, ..Change::new(at, message, summary, edits) }))
    }

    /// `value`, or `fallback` where that is null. A sensitive `value` keeps its mark either way.
    fn or_else(&self, value: &Code, fallback: Code) -> Code {
        match value.kind() {
            Some(ExprKind::Null) => fallback,
            Some(ExprKind::Conditional(parts)) if parts[1..].iter().any(|arm| value.part(arm).is_null()) => {
                let arms = parts[1..].iter().filter(|arm| self.subject.pass.may_be_null(&value.part(arm)));
                value.with_parts(arms.map(|arm| (arm, self.or_else(&value.part(arm), fallback.clone()))).collect())
            }
            // `coalesce` skips `""` as well, which may mean something.
            _ if fallback.is_literal() && !fallback.is_null() && self.takes_no_string() => {
                Code::call("coalesce", [value.clone(), fallback])
            }
            _ => Code::conditional(value.clone().binary(BinaryOperator::Eq, Code::null()), fallback, value.clone()),
        }
    }

    fn takes_no_string(&self) -> bool {
        let is_other = |field: &Field| matches!(field.shape, Shape::Bool | Shape::Number);
        self.subject.schema().is_some_and(|schema| schema.field_at(&self.step.path).is_some_and(is_other))
    }

    fn message(&self, is_absent: bool) -> String {
        let fault = match (is_absent, self.set.fallback) {
            (true, _) => "is not set",
            (false, true) => "may be null",
            (false, false) => "needs another value",
        };
        format!("`{}` {fault}", self.step.dotted())
    }

    fn fit(&self, site: &Site) -> Fit {
        let path: Vec<_> = site.chain[1..].iter().map(|block| block.name()).chain([self.name]).collect();
        let kind = self.subject.resource.block.kind();
        if !self.set.checks_schema || is_meta_argument(kind, path[0]) || kind == "module" {
            return Fit::Takes;
        }
        let Some(schema) = self.subject.schema() else { return Fit::NoSchema };
        let takes = schema.field_at(&path).is_some_and(|field| match self.set.value {
            _ if field.read_only => false,
            Replacement::Value(_) => !field.is_block,
            Replacement::Blocks { .. } => field.shape.object().is_some(),
        });
        if !takes && self.subject.schema_may_lag() {
            self.subject.leave_path_unchecked(self.step);
        }
        if takes { Fit::Takes } else { Fit::Lacks }
    }

    fn unchecked(&self, change: Change) -> Change {
        self.subject.leave_path_unchecked(self.step);
        Change { safety: change.safety.and_cost(unvouched(self.subject, self.step)), ..change }
    }
}
