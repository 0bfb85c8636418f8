//! A reference with all that stands around it.

use std::borrow::Cow;

use super::conditions::Conditions;
use crate::model::{Address, Declaration, Module, Resource};
use crate::references::{Role, role_of};
use crate::rewrite::code::{Code, Place};
use crate::syntax::{Access, Attribute, Block, Expr, ExprKind, File, Item};
use crate::text::{Edit, Location, Span};

pub struct Spot<'m> {
    /// The declaration that it is in.
    pub holder: Declaration<'m>,
    /// From the top-level block inwards.
    pub blocks: Vec<&'m Block>,
    pub attribute: &'m Attribute,
    /// From the attribute's value down to the reference.
    pub way: Vec<&'m Expr>,
    /// The reference's steps, and how many of them spell the name that it was found by.
    steps: &'m [Access],
    spelled: usize,
}

impl<'m> Spot<'m> {
    /// The reference that has a step at `name`.
    pub fn at(file: &'m File, name: Span) -> Option<Self> {
        let items = Vec::from_iter(file.body().enclosing(name.start));
        let attribute = items.last()?.as_attribute()?;
        // The text that a template's directive implies has the span of all of it.
        let has_name = |child: &&Expr| child.span.contains(name) && !matches!(child.kind, ExprKind::String(_));
        let inner = |expr: &&'m Expr| expr.children().into_iter().find(has_name);
        let way = Vec::from_iter(std::iter::successors(attribute.expr().ok(), inner));
        let (_, steps) = way.last()?.as_reference()?;
        let spelled = steps.iter().position(|step| step.span.contains(name))? + 1;
        let blocks = items.into_iter().filter_map(Item::as_block).collect();
        Some(Self { holder: Declaration::at(file, name.start)?, blocks, attribute, way, steps, spelled })
    }

    pub fn reference(&self) -> &'m Expr {
        self.way[self.way.len() - 1]
    }

    pub fn location(&self) -> Location {
        Location::new(&self.attribute.file, self.reference().span)
    }

    /// The reference up to the end of the name.
    pub fn head(&self) -> Span {
        self.reference().span.to(self.steps[self.spelled - 1].span)
    }

    /// The steps after that.
    pub fn rest(&self) -> &'m [Access] {
        &self.steps[self.spelled..]
    }

    /// The expression that is `levels` above the reference.
    pub fn above(&self, levels: usize) -> Option<&'m Expr> {
        self.way.iter().rev().nth(levels).copied()
    }

    /// The arguments of the call of `function` that is `levels` above the reference.
    pub fn arguments_of(&self, function: &str, levels: usize) -> Option<&'m [Expr]> {
        match &self.above(levels)?.kind {
            ExprKind::Call { name, args, expand_last: false } if name == function => Some(args),
            _ => None,
        }
    }

    /// The step that is taken from the expression that is `levels` above the reference.
    pub fn step_after(&self, levels: usize) -> Option<&'m Access> {
        let ExprKind::Traversal(base, steps) = &self.above(levels + 1)?.kind else { return None };
        steps.first().filter(|_| self.above(levels).is_some_and(|it| it.span == base.span))
    }

    pub fn role(&self) -> Role {
        let [parent, block] = [1, 0].map(|back| self.blocks.iter().rev().nth(back).map_or("", |block| block.kind()));
        let is_key = self.way.iter().rev().skip(1).any(|outer| matches!(outer.kind, ExprKind::Traversal(..)));
        let is_data_of_check = parent == "check";
        role_of(if is_data_of_check { "" } else { parent }, block, self.attribute.name())
            .filter(|_| !is_key)
            .unwrap_or(Role::Value)
    }

    pub fn text(&self, span: Span) -> Cow<'m, str> {
        self.attribute.file.text(span)
    }

    pub fn code(&self, span: Span) -> Code {
        Code::copied(&self.attribute.file, span)
    }

    pub fn edit(&self, span: Span, text: impl Into<String>) -> Edit {
        let (file, text) = (&self.attribute.file, text.into());
        // `terraform fmt` parts `${{`.
        let is_parted = text.starts_with('{') && file.bytes[..span.start].ends_with(b"${");
        Edit::replace(file, span, if is_parted { format!(" {text}") } else { text })
    }

    /// Puts `code` in place of the expression that is `levels` above the reference.
    pub fn replace(&self, levels: usize, code: &Code) -> Edit {
        let span = self.above(levels).map_or(self.attribute.value, |expr| expr.span);
        self.edit(span, self.fitted(code, self.place(levels))).discarding()
    }

    /// The text of `code` at the indentation of the reference's line.
    pub fn fitted(&self, code: &Code, place: Place) -> String {
        crate::rewrite::layout::reindent(
            &code.at(place),
            "",
            self.attribute.file.indent_at(self.reference().span.start),
        )
    }

    /// Where the expression that is `levels` above the reference stands.
    pub fn place(&self, levels: usize) -> Place {
        self.above(levels + 1).zip(self.above(levels)).map_or(Place::Argument, |(outer, it)| Place::of_child(outer, it))
    }

    /// How many levels above the reference a `try` or `can` catches an error in the expression `levels` above it.
    pub fn catcher(&self, levels: usize) -> Option<usize> {
        let mut pairs = self.way.windows(2).rev().skip(levels);
        let above = pairs.position(|pair| match &pair[0].kind {
            ExprKind::Call { name, args, .. } if name == "try" => args.last().is_some_and(|it| it.span != pair[1].span),
            ExprKind::Call { name, .. } => name == "can",
            _ => false,
        });
        Some(levels + above? + 1)
    }

    /// The block that it is in, with its overrides. `module` has it.
    pub fn definition(&self, module: &'m Module) -> Resource<'m> {
        let is_own = |it: &Resource| it.layers().any(|layer| std::ptr::eq(layer, self.holder.block));
        module.definition(&self.holder.address).filter(is_own).unwrap_or_else(|| Resource::new(self.holder.block))
    }

    /// Whether it is in the `count` or `for_each` of its declaration.
    pub fn is_in_repeater(&self) -> bool {
        self.holder.local.is_none() && self.blocks.len() == 1 && matches!(self.attribute.name(), "count" | "for_each")
    }

    /// What holds wherever Terraform works it out. `repeater` gives the new `count` or `for_each` of a block that changes.
    pub fn conditions(&self, module: &'m Module, repeater: impl Fn(&Address) -> Option<Option<Code>>) -> Conditions {
        let mut conditions = Conditions::default();
        let own = || self.definition(module).repetition().map(Code::value_of);
        if self.holder.local.is_none() && !self.is_in_repeater() {
            repeater(&self.holder.address)
                .unwrap_or_else(own)
                .iter()
                .for_each(|it| conditions.add_instances(module, it));
        }
        let collections =
            self.blocks.iter().filter(|it| it.is_dynamic()).filter_map(|it| it.body.attribute("for_each"));
        for collection in collections.filter(|it| !std::ptr::eq(*it, self.attribute)) {
            conditions.add_instances(module, &Code::value_of(collection));
        }
        for pair in self.way.windows(2) {
            let is = |part: &Expr| std::ptr::eq(part, pair[1]);
            match &pair[0].kind {
                ExprKind::Conditional(parts) if is(&parts[1]) => conditions.add(module, &self.code(parts[0].span)),
                ExprKind::Conditional(parts) if is(&parts[2]) => {
                    conditions.add(module, &self.code(parts[0].span).negated())
                }
                ExprKind::For(each) if !is(&each.collection) => {
                    conditions.add_instances(module, &self.code(each.collection.span));
                    each.condition
                        .iter()
                        .filter(|it| !is(it))
                        .for_each(|it| conditions.add(module, &self.code(it.span)));
                }
                _ => {}
            }
        }
        conditions
    }
}
