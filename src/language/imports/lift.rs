//! Restates an import in the module that calls its own: with the call's arguments, and else through an output.

use super::conversion;
use super::given::Caller;
use super::import::{Import, Key};
use super::outputs::Outputs;
use crate::eval::Type;
use crate::language::nullable::may_be_null;
use crate::model::{Address, Call, Context, Kind, Module, Resource};
use crate::references::{Home, address_of};
use crate::rewrite::code::{Code, For, Piece};
use crate::rewrite::ignore_changes::IgnoreChanges;
use crate::rewrite::repetition::Repetition;
use crate::syntax::{Access, AccessKind, BinaryOperator, Expr, ExprKind};
use crate::text::Span;

/// Locals and arguments are copied this far, and up to this many bytes. Past that, an output is shorter.
const DEEPEST: usize = 8;
const LONGEST: usize = 2_000;

pub struct Lift<'a> {
    pub context: Context<'a>,
    pub call: &'a Call<'a>,
    pub callee: &'a Module,
    pub import: &'a Import,
}

/// The start of a reference, which is replaced as one.
struct Head<'e> {
    address: Address,
    /// For an instance of something that is repeated.
    key: Option<Code>,
    attribute: Option<&'e str>,
    span: Span,
    /// What is read from a variable.
    rest: &'e [Access],
}

impl Lift<'_> {
    /// `Err` says why the caller cannot know it.
    pub fn lifted(&self, outputs: &mut Outputs) -> Result<Import, String> {
        let (name, repetition) = (self.call.block.name(), Repetition::of(&self.call.block));
        let import = self.import.clone().mapped(|code| self.restated(code, Some(&mut *outputs), 0))?;
        let import = import.in_call(&self.call.block.address(), Key::of(&repetition));
        let every = import.for_every(&repetition, &format!("{}_", name.replace('-', "_")));
        every.ok_or_else(|| format!("module.{name} passes `each` or `count` as a whole"))
    }

    /// `code` in the caller's terms. Without `outputs`, it fails where it would need one.
    fn restated(&self, code: &Code, mut outputs: Option<&mut Outputs>, depth: usize) -> Result<Code, String> {
        let unreadable = || "its id or its instances come from code that tfmod cannot move".to_owned();
        let expr = code.expr().filter(|_| depth < DEEPEST).ok_or_else(unreadable)?;
        let mut parts: Vec<(Span, Code)> = Vec::new();
        for reference in expr.free_references() {
            if parts.last().is_some_and(|(last, _)| last.contains(reference.span)) {
                continue;
            }
            let Some(head) = self.head(code, reference) else { continue };
            // The caller spells the same folder in another way, which only a function that opens it does not see.
            let is_spelled = head.address.kind() == Kind::Other && !is_opened(expr, reference);
            let value = match (self.copied(&head, depth).filter(|_| !is_spelled), &mut outputs) {
                (Some(value), _) => value,
                (None, None) => return Err(unreadable()),
                (None, Some(outputs)) => match (&head.key, head.attribute) {
                    (Some(key), Some(attribute)) if !key.is_literal() => {
                        let each = For::new(
                            "instance",
                            Code::written(&*head.address),
                            Code::written("instance").attribute(attribute),
                        );
                        let all = For { key_name: Some("key".to_owned()), key: Some(Code::written("key")), ..each };
                        let all =
                            outputs.read(self.call, self.callee, &head.address, head.attribute, Code::for_each(all))?;
                        all.index(self.restated(key, Some(&mut **outputs), depth + 1)?)
                    }
                    (key, attribute) => {
                        let value = code.slice(head.span);
                        // The code may read it only where the instance exists.
                        let value = if key.is_some() { Code::call("try", [value, Code::null()]) } else { value };
                        outputs.read(self.call, self.callee, &head.address, attribute, value)?
                    }
                },
            };
            parts.push((head.span, value));
        }
        code.with_references(parts).ok_or_else(unreadable)
    }

    /// `None` for what means the same in the caller.
    fn head<'e>(&self, code: &Code, reference: &'e Expr) -> Option<Head<'e>> {
        let (root, steps) = reference.as_reference().filter(|(root, _)| !self.import.binds(root))?;
        let (address, taken) = address_of(root, steps.iter().map(Access::name))?;
        let (mut end, mut rest) = (steps[taken - 1].span.end, &steps[taken..]);
        let (mut key, mut attribute) = (None, None);
        match address.kind() {
            Kind::Other if &*address != "path.module" => return None,
            Kind::Other | Kind::Local | Kind::Variable => {}
            _ => {
                let is_repeated = self.callee.definition(&address).is_some_and(|it| it.repetition().is_some());
                if let Some((first, others)) = rest.split_first().filter(|_| is_repeated) {
                    key = match &first.kind {
                        AccessKind::Index(key) => Some(code.part(key)),
                        AccessKind::LegacyIndex(index) => Some(Code::written(index.to_string())),
                        _ => None,
                    };
                    rest = others;
                }
                attribute = rest.first().and_then(Access::name);
                end = match rest.first().filter(|_| attribute.is_some() && (key.is_some() || !is_repeated)) {
                    Some(step) => step.span.end,
                    None => reference.span.end,
                };
            }
        }
        Some(Head { address, key, attribute, span: Span::new(reference.span.start, end), rest })
    }

    /// Its value in the caller's terms, if that takes no output.
    fn copied(&self, head: &Head, depth: usize) -> Option<Code> {
        let value = match head.address.kind() {
            Kind::Variable => self.argument(&self.callee.definition(&head.address)?, head.rest)?,
            Kind::Local => {
                let [local] = &Home::new(self.context, self.callee).local(head.address.name())[..] else { return None };
                self.restated(&Code::value_of(local.attribute), None, depth + 1).ok()?
            }
            Kind::Resource => self.configured(&self.callee.definition(&head.address)?, head, depth)?,
            Kind::Other => {
                let source = self.call.block.attribute("source")?.string()?;
                let below = format!("/{}", source.trim_start_matches("./").trim_end_matches('/'));
                Code::template([Piece::Value(Code::written("path.module")), Piece::Text(below)])
            }
            _ => return None,
        };
        (value.text().len() <= LONGEST).then_some(value)
    }

    /// What the call gives `variable`, converted as its type would, as far as `steps` read it.
    fn argument(&self, variable: &Resource, steps: &[Access]) -> Option<Code> {
        let default = variable.attribute("default").map(Code::value_of);
        let given = self.call.block.attribute(variable.name()).map(Code::value_of);
        let takes_null = variable.attribute("nullable").is_none_or(|flag| flag.value_text() != "false");
        let value = match (given, default) {
            (Some(given), Some(default)) if !takes_null && self.may_be_null(&given) => {
                Code::conditional(given.clone().binary(BinaryOperator::Eq, Code::null()), default, given)
            }
            (given, default) => given.or(default)?,
        };
        let Some(written) = variable.attribute("type") else { return Some(value) };
        let type_: String = written.value_text().split_whitespace().collect();
        let (wanted, caller) =
            (Type::of(written.expr().ok()?), Caller::new(self.context, self.call.caller, &self.call.block));
        let given = caller.given(value.expr()?, &[]);
        let is_kept = caller.is_declared_as(value.expr()?, &wanted) || conversion::keeps(&wanted, &given, steps);
        let function = match (&*type_, value.kind()?) {
            (_, ExprKind::Null) => return Some(value),
            ("list(string)" | "set(string)", ExprKind::Tuple(elements)) => {
                let as_text = |element| match conversion::keeps(&Type::String, &caller.given(element, &[]), &[]) {
                    true => value.part(element),
                    false => Code::call("tostring", [value.part(element)]).folded(),
                };
                let has_strings = conversion::keeps_elements(&Type::String, &given, &[]);
                let list =
                    if has_strings { value.clone() } else { Code::tuple(Vec::from_iter(elements.iter().map(as_text))) };
                return Some(if type_ == "set(string)" { Code::call("toset", [list]).folded() } else { list });
            }
            ("list(string)" | "set(string)", _) if !conversion::keeps_elements(&Type::String, &given, &[]) => {
                return None;
            }
            ("string", _) if !is_kept => "tostring",
            ("bool", _) => "tobool",
            ("number", _) => "tonumber",
            ("list(string)", _) => "tolist",
            ("set(string)", _) => "toset",
            // No function fills in optional attributes, or makes sets further down.
            _ if type_.contains("optional(") || type_.contains("set(") => return None,
            _ => return is_kept.then_some(value),
        };
        Some(Code::call(function, [value]).folded())
    }

    /// An attribute that the resource sets, and so has the value that is written.
    fn configured(&self, resource: &Resource, head: &Head, depth: usize) -> Option<Code> {
        let name = head.attribute.filter(|name| !IgnoreChanges::of(resource).reaches_into(name))?;
        let written = Code::value_of(resource.attribute(name)?);
        let written = match (Repetition::of(resource), &head.key) {
            (Repetition::One | Repetition::Enabled(_), _) => written,
            (_, None) => return None,
            (Repetition::Count(_), Some(key)) => written.with_fields("count", |_| key.clone())?,
            (Repetition::ForEach(collection), Some(key)) => {
                let element = self.import.element(&collection, key).unwrap_or_else(|| {
                    // A set takes no index.
                    let each = For::new("value", collection, Code::written("value"));
                    let map = For { key_name: Some("key".to_owned()), key: Some(Code::written("key")), ..each };
                    Code::for_each(map).index(key.clone())
                });
                written.with_fields("each", |field| if field == "key" { key.clone() } else { element.clone() })?
            }
        };
        let value = self.restated(&written, None, depth + 1).ok()?.simplified();
        // The provider makes up a name that is left unset.
        let is_set = match value.kind()? {
            ExprKind::String(text) => !text.is_empty(),
            ExprKind::Template(_) => true,
            _ => resource.attribute(&format!("{name}_prefix")).is_none() && !self.may_be_null(&value),
        };
        is_set.then_some(value)
    }

    fn may_be_null(&self, value: &Code) -> bool {
        may_be_null(&Home::new(self.context, self.call.caller), value)
    }
}

/// Whether `path`, which is a part of `expr`, goes to a function that looks at the disk.
fn is_opened(expr: &Expr, path: &Expr) -> bool {
    let mut is_opened = false;
    expr.walk(&mut |part| {
        if let ExprKind::Call { name, args, .. } = &part.kind
            && (name.starts_with("file") || name == "templatefile" || name == "abspath")
        {
            is_opened |= args.first().is_some_and(|first| first.span.contains(path.span));
        }
    });
    is_opened
}
