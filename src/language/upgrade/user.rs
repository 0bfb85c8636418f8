//! What directly takes a value that is read.

use crate::model::schema::Field;
use crate::model::{Context, Declaration};
use crate::references::Hop;
use crate::syntax::{Expr, ExprKind, Item};
use crate::text::{Location, Span};

pub enum User<'m> {
    /// The expression around the value, and the value's place among its children.
    Expression(&'m Expr, usize),
    /// The `for_each` of a resource, a data source or a call.
    Repetition,
    /// An argument that a provider's schema has.
    Argument(Field),
    /// Anything else, such as a local, an output or a call's argument.
    Other,
}

impl<'m> User<'m> {
    /// Of the expression that ends with `hop`. What only chooses between values is looked through.
    pub fn of(context: Context<'m>, hop: &Hop) -> Self {
        Self::at(context, &Location::new(&hop.location.file, Span::new(hop.expression_start, hop.location.span.end)))
    }

    /// The same of the expression that is written at `place`.
    pub fn at(context: Context<'m>, place: &Location) -> Self {
        let Ok(file) = context.snapshot.file(&place.file.path) else { return Self::Other };
        let items: Vec<_> = file.body().enclosing(place.span.start).collect();
        let Some(Item::Attribute(attribute)) = items.last() else { return Self::Other };
        let Ok(whole) = attribute.expr() else { return Self::Other };
        let mut span = place.span;
        while let Some((user, position)) = parent(whole, span) {
            match &user.kind {
                ExprKind::Wrapped(_) | ExprKind::Parenthesised(_) => {}
                ExprKind::Conditional(_) if position > 0 => {}
                ExprKind::Call { name, .. } if name == "try" => {}
                _ => return Self::Expression(user, position),
            }
            if span == user.span {
                break;
            }
            span = user.span;
        }
        match span == whole.span {
            true if items.len() == 2 && attribute.name() == "for_each" => Self::Repetition,
            true => argument_at(context, place).map_or(Self::Other, Self::Argument),
            false => Self::Other,
        }
    }

    pub fn is_call_of(&self, functions: &[&str]) -> bool {
        matches!(self.kind(), Some(ExprKind::Call { name, .. }) if functions.contains(&name.as_str()))
    }

    pub fn kind(&self) -> Option<&'m ExprKind> {
        if let Self::Expression(user, _) = self { Some(&user.kind) } else { None }
    }
}

/// The outermost expression that has a child at `span`, and which child that is.
fn parent(whole: &Expr, span: Span) -> Option<(&Expr, usize)> {
    let mut found = None;
    whole.walk(&mut |part| {
        let is_it = |child: &&Expr| child.span == span;
        found = found.or_else(|| Some((part, part.children().iter().position(is_it)?)));
    });
    found
}

/// What the schema says of the argument that `at` is in.
pub fn argument_at(context: Context, at: &Location) -> Option<Field> {
    let file = context.snapshot.file(&at.file.path).ok()?;
    let module = context.snapshot.module(at.file.path.parent()?).ok()?;
    let holder = module.definition(&Declaration::at(file, at.span.start)?.address)?;
    let schema = context.inputs.schemas.candidates(module, &holder).next()?;
    let (mut path, mut is_content) = (Vec::new(), false);
    for item in file.body().enclosing(at.span.start).skip(1) {
        path.extend((!is_content).then(|| item.name()));
        is_content = item.as_block().is_some_and(|block| block.is_dynamic());
    }
    schema.root.field_at(&path).filter(|field| !field.is_block).cloned()
}
