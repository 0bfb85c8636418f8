use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex, RegexBuilder};
use unicode_segmentation::UnicodeSegmentation;

use super::{Outcome, Plain, exactly, only};
use crate::eval::budget::check_size;
use crate::eval::value::{Kind, Nature, Value};

pub fn scalar_function(name: &str) -> Option<Plain> {
    Some(match name {
        "basename" => {
            |args| with_one(args, |path| path.trim_end_matches('/').rsplit('/').next().unwrap_or(path).into())
        }
        "dirname" => |args| {
            with_one(args, |path| {
                path.rsplit_once('/').map_or(".", |(dir, _)| if dir.is_empty() { "/" } else { dir }).into()
            })
        },
        "pathexpand" => |args| match only(args)?.text()? {
            path if path.starts_with('~') => Err(Value::unknown("what `pathexpand()` reads is not in the repository")),
            path => Ok(Value::String(path)),
        },
        "chomp" => |args| with_one(args, |text| text.trim_end_matches(['\r', '\n']).into()),
        "lower" => |args| with_one(args, |text| text.to_lowercase().as_str().into()),
        "upper" => |args| with_one(args, |text| text.to_uppercase().as_str().into()),
        "trimspace" => |args| with_one(args, |text| text.trim().into()),
        "trim" => |args| with_two(args, |text, set| text.trim_matches(|c| set.contains(c)).into()),
        "trimprefix" => |args| with_two(args, |text, prefix| text.strip_prefix(prefix).unwrap_or(text).into()),
        "trimsuffix" => |args| with_two(args, |text, suffix| text.strip_suffix(suffix).unwrap_or(text).into()),
        "startswith" => |args| with_two(args, |text, prefix| Value::Bool(text.starts_with(prefix))),
        "endswith" => |args| with_two(args, |text, suffix| Value::Bool(text.ends_with(suffix))),
        "strcontains" => |args| with_two(args, |text, part| Value::Bool(text.contains(part))),
        "format" => format,
        "join" => join,
        "replace" => replace,
        "substr" => substr,
        _ => return None,
    })
}

pub fn function(name: &str) -> Option<Plain> {
    Some(match name {
        "formatlist" => formatlist,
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

fn with_one(args: &[Value], operation: fn(&str) -> Value) -> Outcome {
    Ok(operation(&only(args)?.text()?))
}

fn with_two(args: &[Value], operation: fn(&str, &str) -> Value) -> Outcome {
    let [first, second] = exactly(args)?;
    Ok(operation(&first.text()?, &second.text()?))
}

/// `%s`, `%d` and `%v`, with a width. Other verbs give an unknown string.
fn format(args: &[Value]) -> Outcome {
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
                let text = value
                    .as_text()
                    .ok_or_else(|| if value.is_known() { unsupported() } else { value.blurred(Nature::Scalar) })?;
                let padding = verb[2].parse::<usize>().unwrap_or(0).saturating_sub(text.chars().count());
                result += &if verb[1].is_empty() { " " } else { "0" }.repeat(padding);
                result += &text;
            }
        }
    }
    Ok((result + &template[copied..]).as_str().into())
}

fn formatlist(args: &[Value]) -> Outcome {
    if let Some(open) = args.iter().find(|arg| matches!(arg, Value::Unknown(Nature::Any, _))) {
        return Err(open.clone());
    }
    let length = args.iter().filter_map(|arg| arg.most_elements().ok()).max().unwrap_or(1);
    check_size(
        length.saturating_mul(args.iter().filter(|arg| arg.kind().is_none()).map(|arg| arg.measure().size).sum()),
    )?;
    let row = |index: usize| {
        let pick = |arg: &Value| {
            if arg.kind().is_none() {
                Ok(arg.clone())
            } else {
                arg.elements()?.get(index).cloned().ok_or(Value::Error("lists differ in length"))
            }
        };
        args.iter()
            .map(pick)
            .collect::<Result<Vec<_>, _>>()
            .and_then(|row| format(&row))
            .unwrap_or_else(|failure| failure.blurred(Nature::Scalar))
    };
    Ok(Value::sequence(Kind::List, !args.iter().any(|arg| matches!(arg, Value::AtMost(..))), (0..length).map(row)))
}

fn join(args: &[Value]) -> Outcome {
    let [separator, lists @ ..] = args else { return only(args).cloned() };
    let (separator, mut texts) = (separator.text()?, Vec::new());
    for list in lists {
        texts.extend(list.elements()?.iter().map(Value::text).collect::<Result<Vec<_>, _>>()?);
    }
    check_size(texts.len().saturating_mul(separator.len()) / 16)?;
    Ok(texts.join(&*separator).as_str().into())
}

fn replace(args: &[Value]) -> Outcome {
    let [text, old, new] = exactly(args)?;
    let (text, old, new) = (text.text()?, old.text()?, new.text()?);
    check_size((text.len() + 1).saturating_mul(new.len()) / 16)?;
    Ok(match old.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        Some(pattern) => compiled(pattern)?.replace_all(&text, &*new).as_ref().into(),
        None => text.replace(&*old, &new).as_str().into(),
    })
}

fn substr(args: &[Value]) -> Outcome {
    let [text, offset, length] = exactly(args)?;
    let (text, offset, length) = (text.text()?, offset.number()?, length.number()?);
    let start = if offset < 0.0 { text.graphemes(true).count() as f64 + offset } else { offset };
    let length = if length < 0.0 { usize::MAX } else { length as usize };
    Ok(text.graphemes(true).skip(start as usize).take(length).collect::<String>().as_str().into())
}

/// A pattern in a loop is compiled once.
fn compiled(pattern: &str) -> Result<Regex, Value> {
    thread_local!(static COMPILED: RefCell<HashMap<String, Option<Regex>>> = RefCell::default());
    let compile = || RegexBuilder::new(pattern).size_limit(1 << 20).build().ok();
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
