//! Whether Terraform marks a value as sensitive. A mark that state lacks is a change in the plan.

use std::collections::HashSet;

use super::subject::{Pass, Subject};
use crate::model::{Context, Module, Reach, Resource};
use crate::prose::excerpt;
use crate::references::{address_of, with_locals};
use crate::rewrite::code::Code;
use crate::syntax::{Access, Attribute, Expr, ExprKind};

/// An attribute that no schema knows is taken to be sensitive if its name has such a word.
const SECRET_WORDS: [&str; 5] = ["password", "secret", "token", "private_key", "access_key"];

/// Values that are followed for one question. In a long chain, each link would otherwise go over all the others.
const MOST_VALUES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sensitivity {
    Plain,
    /// It comes from a provider, or from a module or caller that is out of sight.
    Unknown,
    Sensitive,
}

impl Sensitivity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Unknown => "unknown",
            Self::Sensitive => "sensitive",
        }
    }
}

/// Marks pass through locals, arguments, outputs and the resources that only store a value, so this follows those.
pub fn sensitivity(subject: &Subject, code: &Code) -> Sensitivity {
    sensitivity_in(subject.pass.context, subject.pass.module, subject.resource, code)
}

/// Of `code` in `holder`, in any module.
pub fn sensitivity_in<'a>(context: Context<'a>, module: &'a Module, holder: &Resource<'a>, code: &Code) -> Sensitivity {
    let Some(expr) = code.expr() else { return Sensitivity::Unknown };
    let mut search = Search { context, pending: Vec::new(), seen: HashSet::new() };
    let mut worst = search.expression(module, holder, expr);
    while let Some((module, holder, attribute)) = search.pending.pop().filter(|_| worst != Sensitivity::Sensitive) {
        if search.seen.len() > MOST_VALUES {
            return Sensitivity::Unknown;
        }
        worst =
            worst.max(attribute.expr().map_or(Sensitivity::Unknown, |expr| search.expression(module, &holder, expr)));
    }
    worst
}

pub fn is_sensitive(subject: &Subject, code: &Code) -> bool {
    sensitivity(subject, code) == Sensitivity::Sensitive
}

/// The cost of a conditional between `plain` and `other`, whose result has the marks of both whichever it takes.
pub fn new_mark(subject: &Subject, plain: &Code, other: &Code) -> Option<String> {
    (is_sensitive(subject, other) && !is_sensitive(subject, plain)).then(|| {
        format!("`{}` becomes sensitive by the value beside it, which is an update in the plan", excerpt(&plain.text()))
    })
}

pub fn is_secret(name: &str) -> bool {
    SECRET_WORDS.iter().any(|word| name.contains(word))
}

struct Search<'a> {
    context: Context<'a>,
    /// Values still to look at, each with its module and the definition that it is in.
    pending: Vec<(&'a Module, Resource<'a>, &'a Attribute)>,
    seen: HashSet<*const Attribute>,
}

impl<'a> Search<'a> {
    fn follow(&mut self, module: &'a Module, holder: &Resource<'a>, name: &str) {
        let value = holder.attribute(name).filter(|value| self.seen.insert(*value));
        self.pending.extend(value.map(|value| (module, holder.clone(), value)));
    }

    fn expression(&mut self, module: &'a Module, holder: &Resource<'a>, expr: &Expr) -> Sensitivity {
        let mut worst = Sensitivity::Plain;
        for expr in with_locals(module, expr) {
            let mut is_marked = false;
            expr.walk(&mut |part| {
                is_marked |= matches!(&part.kind, ExprKind::Call { name, .. } if name == "sensitive")
            });
            let references = expr.free_references().into_iter().filter_map(Expr::as_reference);
            let each = references.map(|(root, steps)| self.reference(module, holder, root, steps));
            worst = each.chain(is_marked.then_some(Sensitivity::Sensitive)).fold(worst, Sensitivity::max);
        }
        worst
    }

    /// What the reference shows by itself. What it leads to is added to the search.
    fn reference(&mut self, module: &'a Module, holder: &Resource<'a>, root: &str, steps: &[Access]) -> Sensitivity {
        let snapshot = self.context.snapshot;
        let names: Vec<_> = steps.iter().filter_map(Access::name).collect();
        let is_flagged =
            |definition: &Resource| definition.attribute("sensitive").is_some_and(|flag| flag.value_text() != "false");
        match (root, &names[..]) {
            // Terraform refuses a sensitive `for_each`, though the values in one may be.
            ("local" | "path" | "terraform" | "count", _) | ("each", ["key"]) => {}
            ("each", _) => self.follow(module, holder, "for_each"),
            ("var", [name, ..]) => {
                if module.definition(&format!("var.{name}")).is_some_and(|variable| is_flagged(&variable)) {
                    return Sensitivity::Sensitive;
                }
                let calls = snapshot.calls_to(&module.dir, Reach::Repository);
                calls.iter().for_each(|call| self.follow(call.caller, &call.block, name));
                if calls.is_empty() && !Pass::new(module, self.context, &[], None).is_root() {
                    return Sensitivity::Unknown;
                }
            }
            ("module", [name, ..]) => {
                let call = snapshot.certain_call(&module.dir, &format!("module.{name}"));
                let Some((callee, call)) = call.and_then(|call| Some((snapshot.module(&call.callee).ok()?, call)))
                else {
                    return Sensitivity::Unknown;
                };
                let wanted = steps.get(1 + usize::from(call.block.repetition().is_some())).and_then(Access::name);
                for output in
                    callee.definitions("output").iter().filter(|output| wanted.is_none_or(|name| name == output.name()))
                {
                    if is_flagged(output) {
                        return Sensitivity::Sensitive;
                    }
                    self.follow(callee, output, "value");
                }
            }
            ("resource", _) if let Some(type_name) = names.first() => {
                return self.reference(module, holder, type_name, &steps[1..]);
            }
            ("terraform_data" | "null_resource", [name, rest @ ..]) if rest.last() != Some(&"id") || rest.len() > 1 => {
                let stored = module.definition(&format!("{root}.{name}"));
                ["input", "triggers", "triggers_replace"]
                    .iter()
                    .for_each(|argument| stored.iter().for_each(|it| self.follow(module, it, argument)));
            }
            _ if let Some(known) = self.by_schema(module, root, steps) => return known,
            (_, [_, .., last]) if ["id", "arn"].iter().any(|plain| last.rsplit('_').next() == Some(plain)) => {}
            (_, [_, .., last]) if is_secret(last) => return Sensitivity::Sensitive,
            _ => return Sensitivity::Unknown,
        }
        Sensitivity::Plain
    }

    /// An attribute that the provider does not mark still has the marks of what is written for it.
    fn by_schema(&mut self, module: &'a Module, root: &str, steps: &[Access]) -> Option<Sensitivity> {
        let (address, used) = address_of(root, steps.iter().map(Access::name))?;
        let definition = module.definition(&address)?;
        let schema = self.context.inputs.schemas.candidates(module, &definition).next()?;
        let past_key = steps.get(used + usize::from(definition.repetition().is_some())..)?;
        let mut names = past_key.iter().filter_map(Access::name);
        let top = schema.root.field(names.next()?)?;
        let mut field = top;
        while let Some(inner) = field.shape.object().filter(|_| !field.sensitive).zip(names.next()) {
            field = inner.0.field(inner.1)?;
        }
        if field.sensitive {
            return Some(Sensitivity::Sensitive);
        }
        self.follow(module, &definition, &top.name);
        let is_in_block = !field.read_only && definition.items(&top.name).iter().any(|item| item.as_block().is_some());
        let may_hold_marks = is_in_block || field.shape.object().is_some();
        Some(if may_hold_marks { Sensitivity::Unknown } else { Sensitivity::Plain })
    }
}
