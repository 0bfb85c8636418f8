//! Functions that ask how something is written, not what its value is, and so are never unknown.

use super::{ANYWHERE, Bindings, Code, Snippet, Term};
use crate::rewrite::ignore_changes::Entry;
use crate::syntax::{Access, Expr, ExprKind, is_identifier};

/// Each function, and how many arguments it takes.
pub const QUESTIONS: [(&str, usize); 7] =
    [("has", 1), ("nullable", 1), ("literal", 1), ("is_block", 1), ("strings", 1), ("ignored", 1), ("owner", 2)];

impl Bindings<'_, '_> {
    pub(super) fn answer(&self, code: &Code, function: &str, args: &[Expr]) -> Option<Snippet> {
        QUESTIONS.iter().find(|(name, _)| *name == function)?;
        let was_stranded = self.is_stranded.get();
        let term = self.term(code, &args[0]);
        if function == "owner" {
            let owner = if let Term::Code(reference) = &term {
                owner(reference, args[1].as_str().unwrap_or_default())
            } else {
                None
            };
            return Some(owner.unwrap_or_else(|| Snippet::new("null")));
        }
        if function == "strings" {
            return Some(strings(&self.as_code(term)));
        }
        self.is_stranded.set(was_stranded);
        let answer = match (function, term) {
            ("has", Term::Code(value)) => !value.is_null(),
            ("has", term) => !matches!(term, Term::Absent),
            ("nullable", Term::Code(value)) => self.subject.pass.may_be_null(&value),
            ("nullable", term) => matches!(term, Term::Absent),
            ("literal", Term::Code(value)) => value.constant().is_some(),
            ("is_block", term) => matches!(term, Term::Blocks(_)),
            ("ignored", _) => self.is_ignored(code, &args[0]),
            _ => false,
        };
        Some(Snippet::new(answer.to_string()))
    }

    fn is_ignored(&self, code: &Code, reference: &Expr) -> bool {
        let steps = reference.as_reference().map_or(&[][..], |(_, steps)| steps);
        let written = |step: &Access| match step.name().filter(|name| is_identifier(name)) {
            Some(name) if step.span == steps[0].span => name.to_owned(),
            _ => code.file.text(step.span).into_owned(),
        };
        let path: String = steps.iter().map(written).collect();
        self.subject.pass.adder.is_ignored(self.subject.resource, &Entry::parse(&path))
    }
}

/// `map` as an object of strings. A literal keeps its shape, and its quoted values stay as they are.
fn strings(map: &Snippet) -> Snippet {
    let Some(ExprKind::Object(fields)) = map.kind() else {
        return Snippet::new(format!("{{ for key, value in {} : key => tostring(value) }}", map.after_in()));
    };
    let values = fields.iter().map(|(_, value)| value);
    let others = values.filter(|value| !matches!(value.kind, ExprKind::String(_) | ExprKind::Template(_)));
    let converted = |value: &Expr| match Snippet::new(format!("tostring({})", map.part(value).at(ANYWHERE))) {
        // A null is a null string only inside the call.
        call if map.part(value).is_null() => call.text(),
        call => call.folded().text(),
    };
    Snippet::new(map.with_parts(others.map(|value| (value.span, converted(value)))))
}

/// `aws_instance.web[0]` of `aws_instance.web[0].id`, if `wanted` is `aws_instance.id`.
fn owner(reference: &Snippet, wanted: &str) -> Option<Snippet> {
    let expr = reference.expr.as_ref()?.unwrapped();
    let ((root, steps), (type_name, attribute)) = (expr.as_reference()?, wanted.split_once('.')?);
    let (own_type, steps) = if root == "data" { (steps.first()?.name()?, &steps[1..]) } else { (root, steps) };
    let is_index = |step: &Access| {
        matches!(step.kind, crate::syntax::AccessKind::Index(_) | crate::syntax::AccessKind::LegacyIndex(_))
    };
    let (last, instance) = steps.split_last()?;
    let is_one_instance = matches!(instance, [_]) || matches!(instance, [_, index] if is_index(index));
    (own_type == type_name && last.name() == Some(attribute) && is_one_instance).then(|| {
        reference.part(&Expr { span: crate::text::Span::new(expr.span.start, last.span.start), kind: ExprKind::Null })
    })
}
