//! What must hold for a block to have an instance, or for an expression to be worked out.

use crate::model::Module;
use crate::rewrite::code::Code;
use crate::syntax::{BinaryOperator, ExprKind};

/// How many locals are looked through. It also ends circles.
const MOST_LOCALS: usize = 64;

/// Expressions that are all true.
#[derive(Default)]
pub struct Conditions {
    all: Vec<Code>,
    locals: usize,
}

impl Conditions {
    /// Those under which `value`, of a `count` or a `for_each`, makes an instance.
    pub fn of_instances(module: &Module, value: &Code) -> Self {
        let mut conditions = Self::default();
        conditions.add_instances(module, value);
        conditions
    }

    pub fn add_instances(&mut self, module: &Module, value: &Code) {
        if let Some((condition, inner)) = switched(value) {
            self.add(module, &condition);
            return self.add_instances(module, &inner);
        }
        match value.kind() {
            Some(ExprKind::Call { name, args, .. }) if args.len() == 1 && ["toset", "length"].contains(&&**name) => {
                self.add_instances(module, &value.part(&args[0]));
            }
            Some(ExprKind::For(each)) => {
                each.condition.iter().for_each(|condition| self.add(module, &value.part(condition)));
                self.add_instances(module, &value.part(&each.collection));
            }
            Some(ExprKind::Number(1.0..) | ExprKind::Tuple(_) | ExprKind::Object(_)) => {}
            _ if let Some(definition) = self.local(module, value) => self.add_instances(module, &definition),
            // A number and a collection are never written alike, so one form serves for both.
            _ => self.all.push(value.clone().binary(BinaryOperator::Greater, Code::number(0))),
        }
    }

    pub fn add(&mut self, module: &Module, condition: &Code) {
        match condition.kind() {
            Some(ExprKind::Binary(BinaryOperator::And, sides)) => {
                sides.iter().for_each(|side| self.add(module, &condition.part(side)));
            }
            Some(ExprKind::Binary(BinaryOperator::Greater, sides)) if condition.part(&sides[1]).text() == "0" => {
                let is_length = matches!(&sides[0].kind, ExprKind::Call { name, .. } if name == "length");
                if is_length {
                    self.add_instances(module, &condition.part(&sides[0]))
                } else {
                    self.all.push(condition.clone())
                }
            }
            _ if let Some(definition) = self.local(module, condition) => self.add(module, &definition),
            _ => self.all.push(condition.clone()),
        }
    }

    fn local(&mut self, module: &Module, code: &Code) -> Option<Code> {
        let definition = local_value(module, code).filter(|_| self.locals < MOST_LOCALS)?;
        self.locals += 1;
        Some(definition)
    }

    pub fn has(&self, condition: &Code) -> bool {
        self.all.iter().any(|own| own.is_like(condition))
    }

    /// Whether `others` are among these. None at all say nothing of when a block is there.
    pub fn imply(&self, others: &Self) -> bool {
        !others.all.is_empty() && others.all.iter().all(|condition| self.has(condition))
    }
}

/// The one definition of the local that `code` is.
pub fn local_value(module: &Module, code: &Code) -> Option<Code> {
    let Some(("local", [name])) = code.expr()?.unwrapped().as_reference() else { return None };
    let [only] = &module.declarations(&format!("local.{}", name.name()?))[..] else { return None };
    only.local.map(Code::value_of)
}

/// The condition and the other arm, if `value` is a conditional with an arm that makes no instance.
pub fn switched(value: &Code) -> Option<(Code, Code)> {
    let ExprKind::Conditional(parts) = value.kind()? else { return None };
    let [condition, then, otherwise] = parts.each_ref().map(|part| value.part(part));
    let is_none = |arm: &Code| arm.is_empty_collection() || arm.text() == "0";
    match (is_none(&then), is_none(&otherwise)) {
        (false, true) => Some((condition, then)),
        (true, false) => Some((condition.negated(), otherwise)),
        _ => None,
    }
}
