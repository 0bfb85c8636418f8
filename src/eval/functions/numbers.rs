//! Functions on numbers.

use super::{Evaluated, Plain, exactly, only};
use crate::eval::Value;

pub fn function(name: &str) -> Option<Plain> {
    Some(match name {
        "abs" => |args| mapped(args, f64::abs),
        "ceil" => |args| mapped(args, f64::ceil),
        "floor" => |args| mapped(args, f64::floor),
        "signum" => |args| mapped(args, |number| if number == 0.0 { 0.0 } else { number.signum() }),
        "max" => |args| reduced(args, f64::max),
        "min" => |args| reduced(args, f64::min),
        "sum" => |args| reduced(only(args)?.elements()?, |a, b| a + b),
        "pow" => |args| reduced(exactly::<2>(args)?, f64::powf),
        "parseint" => |args| {
            let [digits, base] = exactly(args)?;
            let base = Some(base.whole_number()?)
                .filter(|base| (2..=36).contains(base))
                .ok_or_else(|| Value::unknown("a base is unusual"))?;
            i128::from_str_radix(&digits.text()?, base as u32)
                .map(|number| Value::Number(number as f64))
                .map_err(|_| Value::Error("a number is needed"))
        },
        _ => return None,
    })
}

fn mapped(args: &[Value], operation: fn(f64) -> f64) -> Evaluated {
    Ok(Value::Number(operation(only(args)?.number()?)))
}

fn reduced(values: &[Value], operation: fn(f64, f64) -> f64) -> Evaluated {
    let numbers: Vec<_> = values.iter().map(Value::number).collect::<Result<_, _>>()?;
    numbers.into_iter().reduce(operation).map(Value::Number).ok_or(Value::Error("a number is needed"))
}
