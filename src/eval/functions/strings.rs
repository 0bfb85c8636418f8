//! Functions that give one string, or a fact about one.

use std::path::Path;

use unicode_segmentation::UnicodeSegmentation;

use super::{Evaluated, Plain, exactly, only};
use crate::eval::Value;
use crate::eval::budget::check_size;
use crate::model::normalise;

pub fn function(name: &str) -> Option<Plain> {
    Some(match name {
        "basename" => |args| with_one(args, basename),
        "dirname" => |args| with_one(args, dirname),
        "pathexpand" => |args| match only(args)?.text()? {
            path if path.starts_with('~') => Err(Value::unknown("what `pathexpand()` reads is not in the repository")),
            path => Ok(Value::String(path)),
        },
        "chomp" => |args| with_one(args, |text| text.trim_end_matches(['\r', '\n']).into()),
        "lower" => |args| with_one(args, |text| cased(text, char::to_lowercase)),
        "upper" => |args| with_one(args, |text| cased(text, char::to_uppercase)),
        "trimspace" => |args| with_one(args, |text| text.trim().into()),
        "trim" => |args| with_two(args, |text, set| text.trim_matches(|c| set.contains(c)).into()),
        "trimprefix" => |args| with_two(args, |text, prefix| text.strip_prefix(prefix).unwrap_or(text).into()),
        "trimsuffix" => |args| with_two(args, |text, suffix| text.strip_suffix(suffix).unwrap_or(text).into()),
        "startswith" => |args| with_two(args, |text, prefix| Value::Bool(text.starts_with(prefix))),
        "endswith" => |args| with_two(args, |text, suffix| Value::Bool(text.ends_with(suffix))),
        "strcontains" => |args| with_two(args, |text, part| Value::Bool(text.contains(part))),
        "join" => join,
        "substr" => substr,
        _ => return None,
    })
}

fn with_one(args: &[Value], operation: fn(&str) -> Value) -> Evaluated {
    Ok(operation(&only(args)?.text()?))
}

pub fn with_two(args: &[Value], operation: fn(&str, &str) -> Value) -> Evaluated {
    let [first, second] = exactly(args)?;
    Ok(operation(&first.text()?, &second.text()?))
}

/// Go changes the case of one character at a time, so `ß` stays.
fn cased<Case: ExactSizeIterator<Item = char>>(text: &str, case: fn(char) -> Case) -> Value {
    let changed = |c| Some(case(c)).filter(|changed| changed.len() == 1).and_then(Iterator::last).unwrap_or(c);
    text.chars().map(changed).collect::<String>().as_str().into()
}

fn basename(path: &str) -> Value {
    path.rsplit('/').find(|name| !name.is_empty()).unwrap_or(if path.is_empty() { "." } else { "/" }).into()
}

fn dirname(path: &str) -> Value {
    let dir = normalise(Path::new(&path[..path.rfind('/').map_or(0, |slash| slash + 1)]));
    if dir.as_os_str().is_empty() { ".".into() } else { dir.to_string_lossy().replace('\\', "/").as_str().into() }
}

fn join(args: &[Value]) -> Evaluated {
    let [separator, lists @ ..] = args else { return only(args).cloned() };
    let (separator, mut texts) = (separator.text()?, Vec::new());
    for list in lists {
        texts.extend(list.elements()?.iter().map(Value::text).collect::<Result<Vec<_>, _>>()?);
    }
    check_size(texts.len().saturating_mul(separator.len()) / 16)?;
    Ok(texts.join(&*separator).as_str().into())
}

fn substr(args: &[Value]) -> Evaluated {
    let [text, offset, length] = exactly(args)?;
    let (text, offset, length) = (text.text()?, offset.integer()?, length.integer()?);
    let start = if offset < 0 { (text.graphemes(true).count() as i64 + offset).max(0) } else { offset };
    let length = usize::try_from(length).unwrap_or(usize::MAX);
    Ok(text.graphemes(true).skip(start as usize).take(length).collect::<String>().as_str().into())
}
