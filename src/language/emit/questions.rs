//! Functions that ask how something is written, not what its value is, and so are never unknown.

use super::{Bindings, Term, settled};
use crate::language::deployed::deployed_id;
use crate::language::formula::Formula;
use crate::language::origins::Origins;
use crate::language::sensitivity::sensitivity;
use crate::language::site;
use crate::rewrite::code::{Code, For};
use crate::rewrite::ignore_changes::Entry;
use crate::syntax::{Access, AccessKind, BinaryOperator, Expr, ExprKind, is_identifier};
use crate::text::{Location, Span};

impl<'a> Bindings<'a, '_> {
    /// `None` if `function` is one of Terraform's.
    pub(super) fn answer(&self, formula: &Formula, function: &str, args: &[Expr]) -> Option<Code> {
        let term = || self.term(formula, &args[0]);
        let pass = self.subject.pass;
        Some(match function {
            "has" => Code::bool(!term().into_code().is_null()),
            "had" => Code::bool(self.had(args[0].as_str().unwrap_or_default())),
            "nullable" => Code::bool(pass.may_be_null(&term().into_code())),
            "null_if" if matches!(&args[1].kind, ExprKind::Tuple(none) if none.is_empty()) => {
                // `==` tells a list from the tuple `[]`.
                let value = term().into_code();
                match self.has_elements(&value) {
                    None => value,
                    Some(has_any) if has_any.text() == "false" => Code::null(),
                    Some(has_any) => Code::conditional(self.guard(has_any, ""), value, Code::null()),
                }
            }
            "null_if" => null_if(term().into_code(), self.emit(formula, &args[1])),
            "literal" => Code::bool(matches!(term(), Term::Code(value) if value.is_literal())),
            "begins" => Code::bool(begins(&term().into_code(), args[1].as_str().unwrap_or_default())),
            "is_block" => Code::bool(matches!(term(), Term::Blocks { .. })),
            "ignored" => Code::bool(self.is_ignored(formula, &args[0])),
            "strings" => strings(term().into_code()),
            "owner" => owner(&term().into_code(), args[1].as_str().unwrap_or_default()).unwrap_or_else(Code::null),
            "argument" => {
                argument(&term().into_code(), args[1].as_str().unwrap_or_default()).unwrap_or_else(Code::null)
            }
            "origins" | "text_origins" => {
                let find = if function == "origins" { Origins::of } else { Origins::of_text };
                Code::tuple(Vec::from_iter(find(pass, &term().into_code()).names.iter().map(|name| Code::string(name))))
            }
            "escapes" => {
                let steps = args[0].as_reference().map_or(&[][..], |(_, steps)| steps);
                let path: Vec<_> = steps.iter().filter_map(Access::name).collect();
                Code::bool(self.subject.uses().escapes_of(&path).next().is_some())
            }
            "sensitivity" => Code::string(sensitivity(self.subject, &term().into_code()).name()),
            "triggers_replacement" => Code::bool(self.triggers_replacement()),
            "deployed_id" => match self.get("item") {
                Some(Term::Inside(block)) => {
                    deployed_id(self.subject, block).map_or_else(Code::null, |id| Code::string(&id))
                }
                _ => Code::null(),
            },
            _ => return None,
        })
    }

    /// The one resource or data source that `value` comes from.
    pub(super) fn definition(&self, value: &Code) -> Option<Term<'a>> {
        let origins = Origins::of(self.subject.pass, value);
        let (module, definition) = origins.only_definition().filter(|(_, it)| it.overrides.is_empty())?;
        // Here, these names would mean something else than they do there.
        let foreign = if module.dir == self.subject.pass.module.dir { &[][..] } else { &["var", "local"] };
        let out_of_scope = ["each", "count"].iter().chain(foreign).map(|name| name.to_string()).collect();
        Some(Term::Blocks { blocks: vec![definition.block], out_of_scope })
    }

    /// Whether the definition wrote the path `dotted` in a block when the run began.
    fn had(&self, dotted: &str) -> bool {
        let (pass, path) = (self.subject.pass, Vec::from_iter(dotted.split('.').map(str::to_owned)));
        let first =
            pass.context.start.module(&pass.module.dir).ok().and_then(|it| it.definition(&self.subject.address));
        first.is_some_and(|first| site::of_path(&first, &path).iter().any(|site| !site.items.is_empty()))
    }

    /// Whether a `replace_triggered_by` names the definition.
    fn triggers_replacement(&self) -> bool {
        let is_trigger = |mention: &Location| {
            let file = self.subject.pass.module.file(&mention.file.path);
            let holder = file.and_then(|file| file.body().enclosing(mention.span.start).last());
            holder.is_some_and(|holder| holder.name() == "replace_triggered_by")
        };
        self.subject.uses().mentions.iter().any(is_trigger)
    }

    fn is_ignored(&self, formula: &Formula, reference: &Expr) -> bool {
        let steps = reference.as_reference().map_or(&[][..], |(_, steps)| steps);
        let written = |step: &Access| match step.name().filter(|name| is_identifier(name)) {
            Some(name) if step.span == steps[0].span => name.to_owned(),
            _ => formula.file.text(step.span).into_owned(),
        };
        let path: String = steps.iter().map(written).collect();
        self.subject.pass.adder.is_ignored(self.subject.resource, &Entry::parse(&path))
    }
}

/// `value`, or null where it is `unset`.
fn null_if(value: Code, unset: Code) -> Code {
    let has_text = |parts: &[Expr]| parts.iter().any(|part| part.as_str().is_some_and(|text| !text.is_empty()));
    let compared = match (value.kind(), unset.kind()) {
        (Some(ExprKind::Null), _) => return value,
        (Some(ExprKind::Template(parts)), Some(ExprKind::String(text))) if text.is_empty() && has_text(parts) => {
            return value;
        }
        // An argument converts `"0"`, and `==` does not.
        (_, Some(ExprKind::Number(..))) => Code::call("tonumber", [value.clone()]),
        _ => value.clone(),
    };
    let is_unset = compared.binary(BinaryOperator::Eq, unset);
    match settled(&is_unset).and_then(|known| known.boolean().ok()) {
        Some(true) => Code::null(),
        Some(false) => value,
        None => Code::conditional(is_unset, Code::null(), value),
    }
}

/// Whether `value` is written as a string that starts with `prefix` wherever it is not null.
fn begins(value: &Code, prefix: &str) -> bool {
    match value.kind() {
        Some(ExprKind::String(text)) => text.starts_with(prefix),
        Some(ExprKind::Template(parts)) => {
            parts.first().and_then(Expr::as_str).is_some_and(|it| it.starts_with(prefix))
        }
        Some(ExprKind::Conditional(parts)) => {
            parts[1..].iter().map(|arm| value.part(arm)).all(|arm| arm.is_null() || begins(&arm, prefix))
        }
        _ => false,
    }
}

/// `map` as an object of strings. A literal keeps its shape, and its quoted values stay as they are.
fn strings(map: Code) -> Code {
    let to_string = |value| Code::call("tostring", [value]);
    let Some(ExprKind::Object(fields)) = map.kind() else {
        let each = For::new("value", map, to_string(Code::written("value")));
        return Code::for_each(For { key_name: Some("key".to_owned()), key: Some(Code::written("key")), ..each });
    };
    let values = fields.iter().map(|(_, value)| value);
    let others = values.filter(|value| !matches!(value.kind, ExprKind::String(_) | ExprKind::Template(_)));
    map.with_parts(others.map(|value| (value, to_string(map.part(value)).folded())).collect())
}

/// `x` of `function(x)`.
fn argument(call: &Code, function: &str) -> Option<Code> {
    let ExprKind::Call { name, args, expand_last: false } = &call.expr()?.unwrapped().kind else { return None };
    let [only] = &args[..] else { return None };
    (name == function).then(|| call.part(only))
}

/// `aws_instance.web[0]` of `aws_instance.web[0].id`, if `wanted` is `aws_instance.id`.
fn owner(reference: &Code, wanted: &str) -> Option<Code> {
    let expr = reference.expr()?.unwrapped();
    let ((root, steps), (type_name, attribute)) = (expr.as_reference()?, wanted.split_once('.')?);
    let has_prefix = matches!(root, "data" | "resource");
    let (own_type, steps) = if has_prefix { (steps.first()?.name()?, &steps[1..]) } else { (root, steps) };
    let is_index = |step: &Access| matches!(step.kind, AccessKind::Index(_) | AccessKind::LegacyIndex(_));
    let (last, instance) = steps.split_last()?;
    let is_one_instance = matches!(instance, [_]) || matches!(instance, [_, index] if is_index(index));
    (own_type == type_name && last.name() == Some(attribute) && is_one_instance)
        .then(|| reference.slice(Span::new(expr.span.start, last.span.start)))
}
