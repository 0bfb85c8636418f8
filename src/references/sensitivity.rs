//! Whether Terraform marks a value as sensitive. A mark that state lacks is a change in the plan.

use std::cell::RefCell;
use std::collections::HashSet;

use super::{Home, Source, Trail, address_of};
use crate::syntax::{Access, Expr, ExprKind};

/// An attribute that no schema knows is taken to be sensitive if its name has such a word.
const SECRET_WORDS: [&str; 5] = ["password", "secret", "token", "private_key", "access_key"];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sensitivity {
    #[default]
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
pub fn sensitivity_of(home: &Home, expr: &Expr) -> Sensitivity {
    let search = Search::default();
    let found = search.expression(home, expr);
    if search.read.take().is_disjoint(&search.marked.take()) { found } else { Sensitivity::Sensitive }
}

pub fn is_secret(name: &str) -> bool {
    SECRET_WORDS.iter().any(|word| name.contains(word))
}

/// It looks no further than the first that is sensitive.
fn worst(each: impl IntoIterator<Item = Sensitivity>) -> Sensitivity {
    let worse = |worst: Sensitivity, next| (next != Sensitivity::Sensitive).then(|| worst.max(next));
    each.into_iter().try_fold(Sensitivity::Plain, worse).unwrap_or(Sensitivity::Sensitive)
}

/// Whether the variable or output that `home` is in says that it is sensitive.
fn is_flagged(home: &Home) -> bool {
    home.argument("sensitive").is_some_and(|flag| flag.attribute.value_text() != "false")
}

#[derive(Default)]
struct Search {
    trail: Trail<()>,
    /// The attributes that are read on the way, and so may be read from a resource that is passed on whole.
    read: RefCell<HashSet<String>>,
    /// The sensitive attributes of such resources.
    marked: RefCell<HashSet<String>>,
}

impl Search {
    fn sources<'m>(&self, sources: impl IntoIterator<Item = Source<'m>>) -> Sensitivity {
        worst(sources.into_iter().map(|source| {
            let found =
                source.expr().and_then(|expr| self.trail.follow(expr, (), || self.expression(&source.home, expr)));
            found.unwrap_or(Sensitivity::Unknown)
        }))
    }

    fn expression(&self, home: &Home, expr: &Expr) -> Sensitivity {
        let mut is_marked = false;
        expr.walk_scoped(&mut |part, bound| match &part.kind {
            ExprKind::Call { name, .. } => is_marked |= name == "sensitive",
            ExprKind::Traversal(_, steps) => {
                let has_address = part.as_reference().is_some_and(|(root, _)| !bound.contains(&root));
                let names = steps.iter().skip(has_address.into()).filter_map(Access::name);
                self.read.borrow_mut().extend(names.map(str::to_owned));
            }
            _ => {}
        });
        if is_marked {
            return Sensitivity::Sensitive;
        }
        let references = expr.free_references().into_iter().filter_map(Expr::as_reference);
        worst(references.map(|(root, steps)| self.reference(home, root, steps)))
    }

    fn reference(&self, home: &Home, root: &str, steps: &[Access]) -> Sensitivity {
        let names: Vec<_> = steps.iter().filter_map(Access::name).collect();
        match (root, &names[..]) {
            // Terraform refuses a sensitive `for_each`, though the values in one may be.
            ("path" | "terraform" | "count", _) | ("each", ["key"]) => Sensitivity::Plain,
            ("each", _) => self.sources(home.argument("for_each")),
            ("local", [name, ..]) => self.sources(home.local(name)),
            ("var", [name, ..]) if home.variable(name).is_some_and(|it| is_flagged(&it)) => Sensitivity::Sensitive,
            ("var", [name, ..]) => match &home.calls()[..] {
                [] if !home.context.snapshot.is_root(home.module) => Sensitivity::Unknown,
                calls => self.sources(calls.iter().filter_map(|call| call.argument(name))),
            },
            ("module", [name, ..]) => home.callee(name).map_or(Sensitivity::Unknown, |callee| {
                let outputs = callee.outputs(steps.get(1 + usize::from(callee.is_repeated)).and_then(Access::name));
                match outputs.iter().any(|output| is_flagged(&output.home)) {
                    true => Sensitivity::Sensitive,
                    false => self.sources(outputs),
                }
            }),
            ("resource", [type_name, ..]) => self.reference(home, type_name, &steps[1..]),
            ("terraform_data" | "null_resource", [name, rest @ ..]) if rest.last() != Some(&"id") || rest.len() > 1 => {
                let stored = home.module.definition(&format!("{root}.{name}")).map(|it| home.within(it));
                let arguments = ["input", "triggers", "triggers_replace"].iter();
                self.sources(arguments.filter_map(|argument| stored.as_ref()?.argument(argument)))
            }
            _ if let Some(known) = self.by_schema(home, root, steps) => known,
            (_, [_, .., last]) if matches!(last.rsplit('_').next(), Some("id" | "arn")) => Sensitivity::Plain,
            (_, [_, .., last]) if is_secret(last) => Sensitivity::Sensitive,
            _ => Sensitivity::Unknown,
        }
    }

    /// An attribute that the provider does not mark still has the marks of what is written for it.
    fn by_schema(&self, home: &Home, root: &str, steps: &[Access]) -> Option<Sensitivity> {
        let (address, used) = address_of(root, steps.iter().map(Access::name))?;
        let definition = home.module.definition(&address)?;
        let schema = home.context.inputs.schemas.candidates(home.module, &definition).next()?;
        let past_key = steps.get(used + usize::from(definition.repetition().is_some())..).unwrap_or_default();
        let mut names = past_key.iter().filter_map(Access::name);
        let Some(first) = names.next() else {
            let marked = schema.root.fields.iter().filter(|field| field.sensitive);
            self.marked.borrow_mut().extend(marked.map(|field| field.name.to_string()));
            return None;
        };
        let top = schema.root.field(first)?;
        let mut field = top;
        while let Some(inner) = field.shape.object().filter(|_| !field.sensitive).zip(names.next()) {
            field = inner.0.field(inner.1)?;
        }
        if field.sensitive {
            return Some(Sensitivity::Sensitive);
        }
        let is_in_block = !field.read_only && definition.items(&top.name).iter().any(|item| item.as_block().is_some());
        let may_hold_marks = is_in_block || field.shape.object().is_some();
        let written = self.sources(home.within(definition).argument(&top.name));
        Some(if may_hold_marks { written.max(Sensitivity::Unknown) } else { written })
    }
}
