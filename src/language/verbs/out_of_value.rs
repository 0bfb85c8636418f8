//! Takes a key or an element out of every literal that a value is made of.

use super::argument::Argument;
use crate::language::holding::{CHOOSERS, JOINERS, WRAPPERS, call_of, elements, pairs, position};
use crate::language::subject::Subject;
use crate::rewrite::code::Code;
use crate::rewrite::cursor::Cursor;
use crate::syntax::{Expr, ExprKind, lexer};
use crate::text::Edit;

pub struct Taker<'a, 'm> {
    pub subject: &'a Subject<'a, 'm>,
    pub argument: Argument<'a>,
    pub element: Option<&'a Code>,
}

pub struct Taken {
    pub edits: Vec<Edit>,
    /// The value was a literal with nothing else in it.
    pub is_emptied: bool,
}

impl Taken {
    fn joined(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let edits: Vec<_> = parts.into_iter().flat_map(|taken| taken.edits).collect();
        (!edits.is_empty()).then_some(Self { edits, is_emptied: false })
    }
}

impl Taker<'_, '_> {
    /// `None` if no literal in `value` has it at `keys`.
    pub fn take(&self, value: &Expr, keys: &[String]) -> Option<Taken> {
        let file = &self.argument.attribute.file;
        let from_each = |parts: &[Expr]| Taken::joined(parts.iter().filter_map(|part| self.take(part, keys)));
        match (keys.split_first(), elements(value)) {
            (Some((key, rest)), _) if let Some(pairs) = pairs(value) => {
                let found = position(&pairs, key)?;
                if !rest.is_empty() || self.element.is_some() {
                    return Taken::joined(self.take(pairs[found].1, rest));
                }
                let edits = Cursor::Value(file, value).remove(key).unwrap_or_else(|| self.without(value, found));
                Some(Taken { edits, is_emptied: pairs.len() == 1 })
            }
            (Some(_), Some(all)) => from_each(all),
            // One that is there twice goes in the next pass.
            (None, Some(all)) => {
                let found =
                    all.iter().position(|it| self.element.is_some_and(|wanted| wanted.is_written_as(file, it)))?;
                Some(Taken { edits: self.without(value, found), is_emptied: all.len() == 1 })
            }
            _ if let Some((_, args)) = call_of(value, &JOINERS) => self.out_of_joined(value, args, keys),
            _ if let Some(("flatten", [lists])) = call_of(value, &WRAPPERS) => {
                Taken::joined(self.take(lists, keys)).or_else(|| from_each(elements(lists)?))
            }
            _ if let Some((_, args)) = call_of(value, &WRAPPERS).or(call_of(value, &CHOOSERS)) => from_each(args),
            _ if let ExprKind::Conditional(parts) = &value.unwrapped().kind => from_each(&parts[1..]),
            _ => None,
        }
    }

    /// `part`, which is a tuple or a call, without its entry at `index`.
    fn without(&self, part: &Expr, index: usize) -> Vec<Edit> {
        let list = self.argument.entries(part);
        match &part.unwrapped().kind {
            ExprKind::Call { name, .. } if list.entries.len() == 1 => {
                vec![self.argument.replace(part.unwrapped(), &format!("{name}()"))]
            }
            _ => list.take_out(index),
        }
    }

    /// An argument that is left empty goes, and so does a call that is left with one.
    fn out_of_joined(&self, call: &Expr, args: &[Expr], keys: &[String]) -> Option<Taken> {
        let file = &self.argument.attribute.file;
        let taken: Vec<_> =
            args.iter().enumerate().filter_map(|(index, arg)| Some((index, self.take(arg, keys)?))).collect();
        let has_comments = |part: &Expr| lexer::comments(file, part.span).next().is_some();
        let mut emptied = taken.iter().filter(|(index, taken)| taken.is_emptied && !has_comments(&args[*index]));
        let Some(&(going, _)) = emptied.next_back().filter(|_| args.len() > 1) else {
            return Taken::joined(taken.into_iter().map(|(_, taken)| taken));
        };
        if args.len() == 2 && taken.len() == 1 && !has_comments(call) {
            let other = Code::copied(file, args[1 - going].span);
            if self.stands_alone(call, &other) {
                return Some(Taken {
                    edits: vec![self.argument.replace(call.unwrapped(), &other.text())],
                    is_emptied: false,
                });
            }
        }
        let others = taken.into_iter().filter(|(index, _)| *index != going).map(|(_, taken)| taken);
        Taken::joined(others.chain([Taken { edits: self.without(call, going), is_emptied: false }]))
    }

    /// Whether `only` does as well as `call` with that one argument. A provider converts it, and takes null for empty.
    fn stands_alone(&self, call: &Expr, only: &Code) -> bool {
        let is_providers = matches!(self.subject.resource.block.kind(), "resource" | "data" | "provider")
            && self.argument.attribute.name() != "for_each"
            && std::ptr::eq(call, self.argument.value);
        is_providers || call_of(call, &["setunion"]).is_none() && !self.subject.pass.may_be_null(only)
    }
}
