//! Functions that search a string.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex, RegexBuilder};

use super::strings::with_two;
use super::{Evaluated, Plain, exactly};
use crate::eval::Value;
use crate::eval::budget::check_size;

pub fn scalar_function(name: &str) -> Option<Plain> {
    (name == "replace").then_some(replace)
}

pub fn function(name: &str) -> Option<Plain> {
    Some(match name {
        "regex" => |args| matches(args)?.into_iter().next().ok_or(Value::Error("the pattern does not match")),
        "regexall" => |args| matches(args).map(Value::list),
        "split" => |args| {
            with_two(args, |separator, text| {
                Value::list(
                    text.split(separator).filter(|part| !separator.is_empty() || !part.is_empty()).map(Value::from),
                )
            })
        },
        _ => return None,
    })
}

fn replace(args: &[Value]) -> Evaluated {
    let [text, old, new] = exactly(args)?;
    let (text, old, new) = (text.text()?, old.text()?, new.text()?);
    check_size((text.len() + 1).saturating_mul(new.len()) / 16)?;
    Ok(match old.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        Some(pattern) => compiled(pattern)?.replace_all(&text, &*new).as_ref().into(),
        None => text.replace(&*old, &new).as_str().into(),
    })
}

/// In Go, `\d`, `\s`, `\w` and `\b` know only ASCII.
fn with_ascii_classes(pattern: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\.").expect("the pattern is valid"));
    let narrowed = |escape: &Captures| match &escape[0] {
        class @ (r"\d" | r"\s" | r"\w") => format!("[{class}&&[:ascii:]]"),
        class @ (r"\D" | r"\S" | r"\W") => format!("[{class}[:^ascii:]]"),
        boundary @ (r"\b" | r"\B") => format!("(?-u:{boundary})"),
        other => other.to_owned(),
    };
    ESCAPE.replace_all(pattern, narrowed).into_owned()
}

/// A pattern in a loop is compiled once.
fn compiled(pattern: &str) -> Result<Regex, Value> {
    thread_local!(static COMPILED: RefCell<HashMap<String, Option<Regex>>> = RefCell::default());
    let compile = || RegexBuilder::new(&with_ascii_classes(pattern)).size_limit(1 << 20).build().ok();
    let regex = COMPILED.with_borrow_mut(|compiled| {
        if compiled.len() > 64 {
            compiled.clear();
        }
        compiled.entry(pattern.to_owned()).or_insert_with(compile).clone()
    });
    regex.ok_or_else(|| Value::unknown("tfmod cannot compile one of its regular expressions"))
}

fn matches(args: &[Value]) -> Result<Vec<Value>, Value> {
    let [pattern, text] = exactly(args)?;
    let (regex, text) = (compiled(&pattern.text()?)?, text.text()?);
    let names: Vec<_> = regex.capture_names().flatten().collect();
    let group = |found: Option<regex::Match>| found.map_or(Value::Null, |found| found.as_str().into());
    let result = |captures: Captures| match captures.len() {
        1 => group(captures.get(0)),
        _ if names.is_empty() => Value::list(captures.iter().skip(1).map(group)),
        _ => Value::object(names.iter().map(|&name| (name, group(captures.name(name))))),
    };
    Ok(regex.captures_iter(&text).map(result).collect())
}
