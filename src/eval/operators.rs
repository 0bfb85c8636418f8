//! Operators and indexing, on values that are not `Either`.

use super::value::{Kind, Nature, Value};
use crate::syntax::{BinaryOperator, UnaryOperator};

pub fn unary(operator: UnaryOperator, operand: &Value) -> Result<Value, Value> {
    match operator {
        UnaryOperator::Neg => operand.number().map(|number| Value::Number(-number)),
        UnaryOperator::Not => operand.boolean().map(|value| Value::Bool(!value)),
    }
    .map_err(|failure| failure.as_unknown(Nature::Scalar))
}

pub fn binary(operator: BinaryOperator, left: &Value, right: &Value) -> Result<Value, Value> {
    use BinaryOperator::*;
    let result = || {
        Ok(match operator {
            Eq => Value::Bool(equal(left, right)?),
            NotEq => Value::Bool(!equal(left, right)?),
            And => Value::Bool(left.boolean()? && right.boolean()?),
            Or => Value::Bool(left.boolean()? || right.boolean()?),
            Less => Value::Bool(left.number()? < right.number()?),
            LessEq => Value::Bool(left.number()? <= right.number()?),
            Greater => Value::Bool(left.number()? > right.number()?),
            GreaterEq => Value::Bool(left.number()? >= right.number()?),
            Plus => Value::Number(left.number()? + right.number()?),
            Minus => Value::Number(left.number()? - right.number()?),
            Mul => Value::Number(left.number()? * right.number()?),
            Div | Mod if right.number()? == 0.0 => Value::unknown("it divides by zero"),
            Div => Value::Number(left.number()? / right.number()?),
            Mod => Value::Number(left.number()? % right.number()?),
        })
    };
    result().map_err(|failure: Value| failure.as_unknown(Nature::Scalar))
}

pub fn equal(left: &Value, right: &Value) -> Result<bool, Value> {
    let is_present = |value: &Value| value.kind().is_some() || matches!(value, Value::Unknown(Nature::Instance, _));
    match (left, right) {
        (Value::Null, other) | (other, Value::Null) if is_present(other) => Ok(false),
        (uncertain, _) | (_, uncertain) if !uncertain.is_known() => Err(uncertain.as_unknown(Nature::Scalar)),
        // Terraform compares types too, and a list is not a tuple; values here do not keep that difference.
        _ if left.kind().is_some() && left == right => {
            Err(Value::unknown("it compares collections, whose types decide"))
        }
        _ => Ok(left == right),
    }
}

/// `collection[key]` and `collection.key`.
pub fn index(collection: &Value, key: &Value) -> Result<Value, Value> {
    let missing = Value::Error("there is no such element");
    match (collection, key) {
        (Value::Unknown(Nature::Instance, why), Value::String(name)) if matches!(&**name, "id" | "arn") => {
            Ok(Value::Unknown(Nature::Scalar, why.clone()))
        }
        (Value::List(elements), _) if key.is_known() => elements.get(key.whole_number()?).cloned().ok_or(missing),
        (Value::Map(fields), _) if key.is_known() => fields.get(&key.text()?).cloned().ok_or(missing),
        (Value::Set(_), _) => Err(Value::Error("a set has no index")),
        _ => {
            let entries = collection.entries()?;
            if entries.kind == Kind::List && key.is_known() {
                key.whole_number()?;
            }
            let differs = |candidate: &Value| {
                entries.kind == Kind::Map && candidate.as_text().zip(key.as_text()).is_some_and(|(a, b)| a != b)
            };
            let possible =
                entries.pairs.iter().filter(|(candidate, _)| !differs(candidate)).map(|(_, value)| value.clone());
            Ok(Value::either(possible.chain([missing])))
        }
    }
}
