//! References as they are written: every name that no `for` variable or iterator hides.

use std::collections::HashSet;

use bstr::ByteSlice;

use super::hop::{Form, Hop, hops_of};
use super::scope::{Place, Role, Scope, address_of, walk};
use crate::model::{Address, Declaration, Kind, Module};
use crate::syntax::{Access, Attribute, Block, Expr, ExprKind, parse_expression};
use crate::text::{Location, Span};

#[derive(Clone, Debug)]
pub struct Reference {
    pub role: Role,
    /// The first name, and each step after it.
    pub hops: Vec<Hop>,
}

/// What the start of a reference names.
pub struct Target<'r> {
    pub address: Address,
    /// The hops that spell the address.
    pub spelling: &'r [Hop],
    pub rest: &'r [Hop],
}

impl<'r> Target<'r> {
    pub fn of(hops: &'r [Hop]) -> Option<Self> {
        let names = hops.iter().skip(1).map(|hop| hop.name.as_deref().filter(|_| hop.form == Form::Dot));
        let (address, used) = address_of(hops.first()?.name.as_deref()?, names)?;
        let (spelling, rest) = hops.split_at(used + 1);
        Some(Self { address, spelling, rest })
    }

    /// [`rest`](Self::rest), past an instance's key.
    pub fn past_key(&self) -> &'r [Hop] {
        &self.rest[usize::from(self.rest.first().is_some_and(|hop| hop.form != Form::Dot))..]
    }
}

impl Reference {
    pub fn target(&self) -> Option<Target<'_>> {
        Target::of(&self.hops)
    }

    pub fn location(&self) -> Location {
        let (first, last) = (&self.hops[0].location, &self.hops[self.hops.len() - 1].location);
        Location::new(&first.file, first.span.to(last.span))
    }
}

#[derive(Default)]
pub struct Written {
    pub references: Vec<Reference>,
    /// The expressions that cannot be parsed.
    pub unparsed: Vec<Location>,
}

impl Written {
    /// What the expressions that hold `word` refer to, in top-level `blocks`.
    pub fn in_blocks<'m>(blocks: impl IntoIterator<Item = &'m Block>, word: &str) -> Self {
        let holding = blocks.into_iter().filter(|block| block.file.slice(block.braces).contains_str(word));
        Self::in_declarations(holding.flat_map(Declaration::all_in), word)
    }

    pub fn in_declarations<'m>(declarations: impl IntoIterator<Item = Declaration<'m>>, word: &str) -> Self {
        let mut written = Self::default();
        for declaration in declarations {
            walk(&declaration, &mut Scope::default(), &mut |Place { attribute, role, .. }, scope| {
                if attribute.file.slice(attribute.value).contains_str(word) {
                    written.add(attribute, role, scope);
                }
            });
        }
        written
    }

    pub fn add(&mut self, attribute: &Attribute, role: Role, scope: &Scope<()>) {
        let (file, role) = (&attribute.file, if role == Role::Collection { Role::Value } else { role });
        let mut add = |expr: &Expr| {
            let mut outermost_end = 0;
            for reference in expr.free_references() {
                // One inside another is its key, which is a value wherever it stands.
                let role = if reference.span.start < outermost_end { Role::Value } else { role };
                outermost_end = outermost_end.max(reference.span.end);
                let is_free = reference.as_reference().is_some_and(|(root, _)| scope.get(root).is_none());
                self.references
                    .extend(hops_of(file, reference).filter(|_| is_free).map(|hops| Reference { role, hops }));
            }
        };
        match attribute.expr() {
            Ok(Expr { kind: ExprKind::Tuple(entries), .. }) if role == Role::Dependency => {
                for entry in entries {
                    // Terraform still reads the quoted references that 0.11 wrote.
                    let inside = |_| parse_expression(file, Span::new(entry.span.start + 1, entry.span.end - 1)).ok();
                    add(entry.as_str().and_then(inside).as_ref().unwrap_or(entry));
                }
            }
            Ok(expr) => add(expr),
            Err(_) => self.unparsed.push(Location::new(file, attribute.value)),
        }
    }

    /// What is read or depended on.
    pub fn reads(&self) -> impl Iterator<Item = Address> {
        let reads = self.references.iter().filter(|reference| matches!(reference.role, Role::Value | Role::Dependency));
        reads.filter_map(|reference| Some(reference.target()?.address))
    }

    pub fn targets(&self) -> impl Iterator<Item = Target<'_>> {
        self.references.iter().filter_map(Reference::target)
    }
}

/// `expr`, and the definition of each local that it reads, directly or through others.
pub fn with_locals<'e>(module: &'e Module, expr: &'e Expr) -> Vec<&'e Expr> {
    let (mut all, mut followed, mut next) = (vec![expr], HashSet::new(), 0);
    while let Some(&expr) = all.get(next) {
        let named = expr.free_references().into_iter().filter_map(Expr::as_reference);
        let addresses = named.filter_map(|(root, steps)| address_of(root, steps.iter().map(Access::name)));
        for (local, _) in
            addresses.filter(|(address, _)| address.kind() == Kind::Local && followed.insert(address.clone()))
        {
            all.extend(module.declarations(&local).iter().filter_map(|declaration| declaration.local?.expr().ok()));
        }
        next += 1;
    }
    all
}
