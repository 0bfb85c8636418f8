//! Takes the rest of a path into an argument's value: through literals and `merge`, to a key or to a list.

use super::argument::Argument;
use crate::language::holding::{
    self, Held, JOINERS, WRAPPERS, call_of, elements, pairs, position, shape_of, shape_of_default,
};
use crate::language::step::dotted;
use crate::language::subject::Subject;
use crate::model::schema::{Field, Shape};
use crate::rewrite::code::Code;
use crate::rewrite::cursor::Cursor;
use crate::rewrite::{body, layout};
use crate::syntax::{Expr, ExprKind, quote};
use crate::text::Edit;

/// What is to be at the end of a path.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub path: &'a [String],
    pub fields: &'a [Field],
    pub value: &'a Code,
    /// The value is one element of the list there.
    pub is_element: bool,
}

/// No edits mean that it is there already. The error says why it cannot be written.
type Written = Result<Vec<Edit>, String>;

impl<'a> Goal<'a> {
    /// What the value should be.
    pub fn shape(self) -> &'a Shape {
        let last = &self.fields[self.fields.len() - 1].shape;
        last.element().filter(|_| self.is_element).unwrap_or(last)
    }

    /// A whole new value for the name at `depth`. With `unit`, each key gets a line.
    pub fn built(self, depth: usize, unit: Option<&str>) -> Code {
        let leaf = if self.is_element { Code::tuple([self.value.clone()]) } else { self.value.clone() };
        self.path[depth + 1..].iter().rfold(leaf, |inner, name| Cursor::new_object(name, &inner, unit))
    }
}

pub struct Writer<'a, 'm> {
    subject: &'a Subject<'a, 'm>,
    argument: Argument<'a>,
    goal: Goal<'a>,
    /// Why the goal's fields may not be right.
    doubt: Option<&'a str>,
    pub costs: Vec<String>,
    /// Leaving aside the value itself.
    pub suits_legacy_syntax: bool,
}

impl<'a, 'm> Writer<'a, 'm> {
    pub fn new(subject: &'a Subject<'a, 'm>, argument: Argument<'a>, goal: Goal<'a>, doubt: Option<&'a str>) -> Self {
        Self { subject, argument, goal, doubt, costs: Vec::new(), suits_legacy_syntax: true }
    }

    /// `depth` is the position in the path of the argument's name.
    pub fn write(&mut self, depth: usize) -> Written {
        let Argument { holder, attribute, value, .. } = self.argument;
        self.named(value, depth, &|new| body::replace_value(holder, attribute, &new.text()))
    }

    /// `value` is that of the name at `depth`, and `replace` gives that name another.
    fn named(&mut self, value: &Expr, depth: usize, replace: &dyn Fn(&Code) -> Vec<Edit>) -> Written {
        let (goal, file) = (self.goal, &self.argument.attribute.file);
        match depth + 1 == goal.path.len() {
            true if !goal.is_element && goal.value.is_written_as(file, value) => Ok(Vec::new()),
            true if !goal.is_element => Ok(replace(goal.value)),
            _ if matches!(value.unwrapped().kind, ExprKind::Null) => {
                self.costs.extend(self.doubt.map(str::to_owned));
                Ok(replace(&goal.built(depth, Some(layout::indent_unit(file)))))
            }
            true if self.held(value, depth + 1).certain().is_some() => Ok(Vec::new()),
            true => {
                let shape = Some(goal.fields[depth].shape.clone()).filter(|shape| *shape != Shape::Dynamic);
                let is_set = |shape| matches!(shape, Some(Shape::Set(_)));
                if self.held(value, depth + 1).found.is_some()
                    && call_of(value, &["distinct"]).is_none()
                    && !is_set(shape.or_else(|| shape_of(&self.subject.home(), value)))
                {
                    self.costs
                        .push(format!("it has `{}` in some cases, and would then have it twice", goal.value.text()));
                }
                self.list(value, matches!(goal.fields[depth].shape, Shape::Set(_)))
            }
            false => self.map(value, depth + 1),
        }
    }

    /// What `value` has for the names from `depth` on.
    fn held(&self, value: &Expr, depth: usize) -> Held {
        let element = self.goal.is_element.then(|| self.argument.spelling_of(self.goal.value));
        holding::held(
            &self.subject.home(),
            &self.argument.attribute.file,
            value,
            &self.goal.path[depth..],
            element.as_ref(),
        )
    }

    /// `map` is to have the name at `depth`.
    fn map(&mut self, map: &Expr, depth: usize) -> Written {
        let (goal, argument) = (self.goal, self.argument);
        let (key, parent, own) = (&goal.path[depth], dotted(&goal.path[..depth]), &goal.fields[depth - 1].shape);
        if let Some(all) = elements(map) {
            return self.each_object(all, depth);
        }
        if own.is_sequence() {
            return Err(format!("`{parent}` is a list that is not written out"));
        }
        if pairs(map).is_some() {
            return self.literal(map, depth);
        }
        if let Some((_, [inner])) = call_of(map, &["tomap"]).filter(|(_, args)| pairs(&args[0]).is_some()) {
            return self.literal(inner, depth);
        }
        let args = call_of(map, &["merge"]).map_or(&[][..], |(_, args)| args);
        let literals: Vec<_> = args.iter().rev().map_while(|arg| Some((arg, pairs(arg)?))).collect();
        if let Some((literal, _)) = literals.iter().find(|(_, pairs)| position(pairs, key).is_some()) {
            return self.literal(literal, depth);
        }
        if self.is_met(map, depth) {
            return Ok(Vec::new());
        }
        // `merge` replaces a key's value whole.
        let is_partial = goal.is_element || depth + 1 < goal.path.len();
        let home = self.subject.home();
        if is_partial
            && !holding::held(&home, &argument.attribute.file, map, &goal.path[depth..=depth], None).is_absent()
        {
            return Err(format!("`{parent}` is worked out, and a new `{key}` would hide the one that it may have"));
        }
        if let Some((last, _)) = literals.first() {
            return self.literal(last, depth);
        }
        match shape_of(&home, map).or_else(|| shape_of_default(&home, map).filter(|_| *own == Shape::Dynamic)) {
            Some(Shape::Map(_) | Shape::Object(_)) => {}
            Some(_) => return Err(format!("`{parent}` is no map")),
            None => self.costs.extend(self.doubt.filter(|_| *own == Shape::Dynamic).map(str::to_owned)),
        }
        self.suits_legacy_syntax &= argument.is_legacy_at(map) && !is_partial;
        let added = argument.new_map(map, key, &goal.built(depth, None));
        // `merge` passes over null.
        Ok(if args.is_empty() {
            argument.wrap(map, "merge(", &format!(", {added})"))
        } else {
            argument.push(map, &added)
        })
    }

    /// Whether `map` is sure to give the goal already, as through a local.
    fn is_met(&self, map: &Expr, depth: usize) -> bool {
        self.held(map, depth).certain().is_some_and(|found| {
            let found = Code::copied(&found.file, found.span);
            self.goal.is_element || found.expr().is_some_and(|expr| self.goal.value.is_written_as(found.file(), expr))
        })
    }

    fn each_object(&mut self, all: &[Expr], depth: usize) -> Written {
        let (key, parent, own) =
            (&self.goal.path[depth], dotted(&self.goal.path[..depth]), &self.goal.fields[depth - 1].shape);
        let is_objects = own.is_sequence() || *own == Shape::Dynamic && !all.is_empty();
        let Some(objects) = all.iter().map(pairs).collect::<Option<Vec<_>>>().filter(|_| is_objects) else {
            return Err(format!("`{parent}` is a list, and not one of objects that are written out"));
        };
        if own.object().is_none() && objects.iter().all(|pairs| position(pairs, key).is_none()) {
            if objects.iter().any(|pairs| position(pairs, "key").and(position(pairs, "value")).is_some()) {
                return Err(format!("`{parent}` is a list of `key` and `value`, and no map"));
            }
            self.costs.push(format!("`{parent}` is a list, and each of its objects gets `{key}`"));
        }
        let edits: Result<Vec<_>, _> = all.iter().map(|object| self.literal(object, depth)).collect();
        Ok(edits?.concat())
    }

    /// `literal` has [`pairs`].
    fn literal(&mut self, literal: &Expr, depth: usize) -> Written {
        let (argument, key, pairs) = (self.argument, &self.goal.path[depth], pairs(literal).unwrap_or_default());
        let old = position(&pairs, key).map(|found| pairs[found].1);
        let set = |new: &Code| match (Cursor::Value(&argument.attribute.file, literal).set(key, new), old) {
            (Some(edits), _) => edits,
            (None, Some(old)) => vec![argument.replace(old, &argument.element_text(literal, new))],
            (None, None) => argument.push(literal, &format!("{}, {}", quote(key), argument.element_text(literal, new))),
        };
        match old {
            Some(old) => self.named(old, depth, &set),
            None => {
                let file = &argument.attribute.file;
                let is_nested = depth + 1 < self.goal.path.len();
                let unit = (is_nested && !file.on_one_line(literal.span)).then(|| layout::indent_unit(file));
                self.suits_legacy_syntax &= !(argument.is_quoted(literal) && (is_nested || self.goal.is_element));
                Ok(set(&self.goal.built(depth, unit)))
            }
        }
    }

    /// Adds the element to `list`, which lacks it.
    fn list(&mut self, list: &Expr, is_set: bool) -> Written {
        let (argument, element) = (self.argument, self.goal.value);
        if let Some(all) = elements(list) {
            let sorted = is_set.then(|| self.sorted_position(all)).flatten();
            return Ok(argument
                .entries(list)
                .insert(sorted.unwrap_or(all.len()), &argument.element_text(list, element)));
        }
        if argument.is_static_list() {
            let covers_it = matches!(&list.kind, ExprKind::Name(keyword) if keyword == "all");
            return if covers_it { Ok(Vec::new()) } else { Err("it must be a list that is written out".to_owned()) };
        }
        if let Some((function, [inner])) = call_of(list, &WRAPPERS).filter(|(function, _)| *function != "tomap") {
            return self.list(inner, is_set || ["toset", "sort"].contains(&function));
        }
        let joined = call_of(list, &JOINERS).filter(|(function, _)| *function != "merge");
        if let Some((function, [.., last])) = joined.filter(|(_, args)| args.last().and_then(elements).is_some()) {
            return self.list(last, is_set || function == "setunion");
        }
        self.suits_legacy_syntax &= argument.is_legacy_at(list);
        let added = argument.new_list(list, element);
        if joined.is_some() {
            return Ok(argument.push(list, &added));
        }
        let takes_any = self.goal.fields[self.goal.fields.len() - 1].shape == Shape::Dynamic;
        // `concat` refuses a set, and `tolist` a tuple of unlike objects.
        let is_plain = !matches!(element.kind(), Some(ExprKind::Object(_) | ExprKind::Tuple(_)));
        let (home, is_call) = (self.subject.home(), self.subject.resource.block.kind() == "module");
        let shape = shape_of(&home, list);
        if shape.is_none() && takes_any && !is_set {
            let default = shape_of_default(&home, list);
            if default.as_ref().is_some_and(|shape| !shape.is_sequence()) {
                return Err("it is no list".to_owned());
            }
            // A module that is out of sight is taken to convert what it is given.
            let is_converted = is_call && home.callee(self.subject.resource.name()).is_none();
            if !matches!(default, Some(Shape::List(_))) && !is_converted && !argument.is_legacy_at(list) {
                self.costs.push("it may be a set, and would become a list, which `for_each` refuses".to_owned());
            }
        }
        let (function, conversion) = match shape {
            Some(shape) if !shape.is_sequence() => return Err("it is no list".to_owned()),
            _ if argument.is_legacy_at(list) => ("concat", None),
            Some(Shape::List(_)) => ("concat", None),
            Some(_) if takes_any => ("setunion", None),
            _ if is_set => ("setunion", None),
            None if !is_plain => ("concat", None),
            _ => ("concat", Some("tolist")),
        };
        let (mut before, mut after) = (String::new(), String::new());
        if !argument.is_legacy_at(list)
            && self.subject.pass.may_be_null(&Code::copied(&argument.attribute.file, list.span))
        {
            (before, after) = ("coalesce(".to_owned(), ", [])".to_owned());
        }
        if let Some(conversion) = conversion {
            (before, after) = (format!("{conversion}({before}"), format!("{after})"));
        }
        Ok(argument.wrap(list, &format!("{function}({before}"), &format!("{after}, {added})")))
    }

    /// Where the element goes among `all`, if those are sorted.
    fn sorted_position(&self, all: &[Expr]) -> Option<usize> {
        let (file, new) = (&self.argument.attribute.file, self.goal.value.text());
        let texts: Vec<_> = all.iter().map(|element| file.text(element.span)).collect();
        let texts: Vec<_> = texts.iter().map(|text| text.trim_end_matches('"')).collect();
        (all.len() > 1 && texts.is_sorted()).then(|| texts.partition_point(|text| *text < new.trim_end_matches('"')))
    }
}
