//! `format` and `formatlist`.

use std::sync::LazyLock;

use regex::Regex;

use super::{Evaluated, only};
use crate::eval::budget::check_size;
use crate::eval::value::{Kind, Nature, Value};

/// `%s`, `%d` and `%v`, with a width. Other verbs give an unknown string.
pub fn format(args: &[Value]) -> Evaluated {
    static VERB: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("%(?:%|(0?)([0-9]{0,3})([sdv]))?").expect("the pattern is valid"));
    let [template, values @ ..] = args else { return only(args).cloned() };
    let (template, mut values) = (template.text()?, values.iter());
    let (mut result, mut copied) = (String::new(), 0);
    for verb in VERB.captures_iter(&template) {
        let whole = verb.get_match();
        result += &template[copied..whole.start()];
        copied = whole.end();
        let unsupported = || Value::unknown("tfmod does not evaluate this `format()`");
        match whole.as_str() {
            "%%" => result.push('%'),
            "%" => return Err(unsupported()),
            _ => {
                let value = values.next().ok_or(Value::Error("an argument is missing"))?;
                let text = match &verb[3] {
                    "d" => value.integer()?.to_string().into(),
                    _ => value.as_text().ok_or_else(|| if value.is_known() { unsupported() } else { value.clone() })?,
                };
                let padding = verb[2].parse::<usize>().unwrap_or(0).saturating_sub(text.chars().count());
                let sign = usize::from(!verb[1].is_empty() && &verb[3] == "d" && text.starts_with('-'));
                result += &text[..sign];
                result += &if verb[1].is_empty() { " " } else { "0" }.repeat(padding);
                result += &text[sign..];
            }
        }
    }
    match values.next() {
        Some(_) => Err(Value::Error("an argument is left over")),
        None => Ok((result + &template[copied..]).as_str().into()),
    }
}

pub fn formatlist(args: &[Value]) -> Evaluated {
    if let Some(open) = args.iter().find(|arg| matches!(arg, Value::Unknown(Nature::Any, _))) {
        return Err(open.clone());
    }
    let is_list = |arg: &Value| matches!(arg.kind(), Some(Kind::List | Kind::Set));
    let length = args.iter().filter(|arg| is_list(arg)).filter_map(|arg| arg.most_elements().ok()).max().unwrap_or(1);
    check_size(length.saturating_mul(args.iter().filter(|arg| !is_list(arg)).map(|arg| arg.measure().size).sum()))?;
    let row = |index: usize| {
        let pick = |arg: &Value| {
            if !is_list(arg) {
                Ok(arg.clone())
            } else {
                arg.elements()?.get(index).cloned().ok_or(Value::Error("lists differ in length"))
            }
        };
        args.iter()
            .map(pick)
            .collect::<Result<Vec<_>, _>>()
            .and_then(|row| format(&row))
            .unwrap_or_else(|failure| failure.as_unknown(Nature::Scalar))
    };
    Ok(Value::sequence(Kind::List, !args.iter().any(|arg| matches!(arg, Value::AtMost(..))), (0..length).map(row)))
}
