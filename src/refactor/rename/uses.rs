//! Finds the references that may hold a name, with scopes respected.

use bstr::ByteSlice;

use super::Address;
use crate::syntax::{Access, AccessKind, Attribute, Block, Expr, ExprKind, Item, parse_expression};
use crate::text::{Location, Span};

/// What a reference stands for where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A value, in which `module.a.b` is an output.
    Value,
    /// An object, in which `module.a.b.c` is a resource of that module.
    Object,
    /// An end of a `moved` block. It records the past, so a rename leaves it alone.
    Moved,
    /// A provider configuration, where `local.a` is an alias of the `local` provider.
    Provider,
}

/// One step of a reference: `a`, `.b`, `["c"]` or `[*]`.
#[derive(Clone, Debug)]
pub struct Part {
    /// None for a number, a splat or a computed key.
    pub name: Option<String>,
    pub is_index: bool,
    /// The name alone, where there is one.
    pub location: Location,
}

pub struct Reference {
    pub role: Role,
    pub parts: Vec<Part>,
}

#[derive(Default)]
pub struct Uses {
    pub references: Vec<Reference>,
    /// Expressions that mention the name and cannot be parsed.
    pub unparsed: Vec<Location>,
}

/// The part that holds the name, if `parts` start with `address`.
pub fn name_in<'p>(parts: &'p [Part], address: &Address) -> Option<&'p Part> {
    let parts = if parts.first()?.is("resource") { &parts[1..] } else { parts };
    let words = address.words();
    let start = parts.get(..words.len())?;
    start.iter().zip(words).all(|(part, word)| part.is(word)).then(|| &start[start.len() - 1])
}

impl Part {
    pub fn is(&self, word: &str) -> bool {
        !self.is_index && self.name.as_deref() == Some(word)
    }

    fn of(step: &Access, attribute: &Attribute) -> Self {
        let written = step.name().and_then(|name| {
            let start = step.span.start + attribute.file.slice(step.span).rfind(name)?;
            Some(Span::new(start, start + name.len()))
        });
        Self {
            name: step.name().filter(|_| written.is_some()).map(str::to_owned),
            is_index: !matches!(step.kind, AccessKind::Attribute(_)),
            location: Location::new(&attribute.file, written.unwrap_or(step.span)),
        }
    }
}

impl Uses {
    /// The references in `blocks`, from the expressions that mention `word`.
    pub fn of<'m>(blocks: impl IntoIterator<Item = &'m Block>, word: &str) -> Self {
        let mut search = Search { word, shadowed: Vec::new(), uses: Self::default() };
        blocks.into_iter().for_each(|block| search.block(block, ""));
        search.uses
    }
}

struct Search<'a> {
    word: &'a str,
    /// The `for` variables and iterators in scope.
    shadowed: Vec<String>,
    uses: Uses,
}

impl Search<'_> {
    fn block(&mut self, block: &Block, parent: &str) {
        for item in &block.body.items {
            let outer_scope = self.shadowed.len();
            if block.is_dynamic() && item.name() != "for_each" {
                self.shadowed.push(block.iterator().into_owned());
            }
            match item {
                Item::Block(inner) => self.block(inner, block.kind()),
                Item::Attribute(attribute) => self.attribute(attribute, block.kind(), parent),
            }
            self.shadowed.truncate(outer_scope);
        }
    }

    fn attribute(&mut self, attribute: &Attribute, block: &str, parent: &str) {
        if !attribute.file.slice(attribute.value).contains_str(self.word) {
            return;
        }
        let role = match (parent, block, attribute.name()) {
            (_, "lifecycle", "ignore_changes") | ("terraform", "required_providers", _) => return,
            ("", "moved", _) => Role::Moved,
            ("", "import", "to") | ("", "removed", "from") | ("run", "plan_options", _) => Role::Object,
            (_, "override_resource" | "override_data" | "override_module", "target") => Role::Object,
            ("" | "check", "resource" | "data" | "ephemeral" | "import", "provider") => Role::Provider,
            ("", "module" | "run", "providers") => Role::Provider,
            _ => Role::Value,
        };
        let is_dependency = attribute.name() == "depends_on" && block != "locals";
        match attribute.expr() {
            Ok(Expr { kind: ExprKind::Tuple(entries), .. }) if is_dependency => {
                entries.iter().for_each(|entry| self.dependency(entry, attribute));
            }
            Ok(expr) => self.expr(expr, attribute, role),
            Err(_) => self.uses.unparsed.push(Location::new(&attribute.file, attribute.value)),
        }
    }

    /// Terraform still reads the quoted references that 0.11 wrote in `depends_on`.
    fn dependency(&mut self, entry: &Expr, attribute: &Attribute) {
        let inside = |_| parse_expression(&attribute.file, Span::new(entry.span.start + 1, entry.span.end - 1)).ok();
        self.expr(entry.as_str().and_then(inside).as_ref().unwrap_or(entry), attribute, Role::Value);
    }

    fn expr(&mut self, expr: &Expr, attribute: &Attribute, role: Role) {
        if let Some((root, steps)) = expr.as_reference().filter(|(root, _)| !self.shadowed.iter().any(|s| s == root)) {
            let location = Location::new(&attribute.file, Span::new(expr.span.start, expr.span.start + root.len()));
            let root = Part { name: Some(root.to_owned()), is_index: false, location };
            let parts = [root].into_iter().chain(steps.iter().map(|step| Part::of(step, attribute))).collect();
            self.uses.references.push(Reference { role, parts });
        }
        match &expr.kind {
            ExprKind::For(each) => {
                self.expr(&each.collection, attribute, Role::Value);
                let outer_scope = self.shadowed.len();
                self.shadowed.extend(each.key_name.iter().chain([&each.value_name]).cloned());
                expr.children()[1..].iter().for_each(|child| self.expr(child, attribute, Role::Value));
                self.shadowed.truncate(outer_scope);
            }
            ExprKind::Traversal(..) => {
                let root = usize::from(expr.as_reference().is_some());
                expr.children()[root..].iter().for_each(|child| self.expr(child, attribute, Role::Value));
            }
            _ => expr.children().into_iter().for_each(|child| self.expr(child, attribute, role)),
        }
    }
}
