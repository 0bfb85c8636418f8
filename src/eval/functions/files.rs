//! Functions that read files, inside the repository only, and those that decode what was read.
//!
//! No reason given here holds a path or a parser's message: either may contain a variable's value.

use std::io;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use super::{Evaluated, Plain, exactly, map, only};
use crate::eval::value::Kind;
use crate::eval::{Evaluator, Scope, Value};
use crate::model::normalise;
use crate::syntax::parse_expression;
use crate::text::SourceFile;

/// What opening a file or listing an entry is charged, in steps.
const DISK_COST: usize = 50;

/// A relative path starts at the root module. Of several roots, those where it leads somewhere count.
pub fn call(evaluator: &Evaluator, function: &str, args: &[Value]) -> Evaluated {
    let path = args.first().unwrap_or(&Value::Null).text()?;
    if !evaluator.estimates {
        return Err(Value::unknown(format!("what `{function}()` gives depends on where Terraform runs")));
    }
    let roots = if Path::new(&*path).is_absolute() { &[PathBuf::new()] } else { evaluator.roots() };
    evaluator.budget.spend(DISK_COST * roots.len())?;
    let (found, refused): (Vec<_>, Vec<_>) =
        roots.iter().map(|root| call_at(evaluator, function, &root.join(&*path), args)).partition(Result::is_ok);
    match refused.into_iter().find_map(Result::err).filter(|_| found.is_empty()).map(|error| error.kind()) {
        None => Ok(Value::either(found.into_iter().flatten().map(|(Ok(value) | Err(value))| value))),
        Some(io::ErrorKind::PermissionDenied) => {
            Err(Value::unknown(format!("`{function}()` reads outside the repository")))
        }
        Some(_) => Err(Value::unknown(format!("what `{function}()` reads is not in the repository"))),
    }
}

fn call_at(evaluator: &Evaluator, function: &str, path: &Path, args: &[Value]) -> io::Result<Evaluated> {
    let read = || evaluator.context.read(path).map(|file| &file.source);
    match function {
        "abspath" => Ok(Ok(normalise(path).as_path().into())),
        "file" => read().map(|file| Ok(file.text(file.whole()).as_ref().into())),
        // A missing file may be generated, or kept out of git, so its absence proves nothing.
        "fileexists" => read().map(|_| Ok(Value::Bool(true))),
        "templatefile" => read().map(|file| render(evaluator, file, &exactly::<2>(args)?[1])),
        _ => match exactly(args).and_then(|[_, pattern]| pattern.text()) {
            Ok(pattern) => fileset(evaluator, path, &pattern),
            Err(failure) => Ok(Err(failure)),
        },
    }
}

fn fileset(evaluator: &Evaluator, dir: &Path, pattern: &str) -> io::Result<Evaluated> {
    // Only what is under the pattern's fixed start needs listing.
    let wild = pattern.find(['*', '?', '[', '{']).unwrap_or(pattern.len());
    let (fixed, rest) = pattern.split_at(pattern[..wild].rfind('/').map_or(0, |slash| slash + 1));
    let prefix = fixed.trim_start_matches("./").trim_start_matches('/');
    let Ok(glob) = GlobBuilder::new(rest).literal_separator(true).build() else {
        return Ok(Err(Value::unknown("tfmod cannot compile a `fileset()` pattern")));
    };
    let (glob, start) = (glob.compile_matcher(), dir.join(prefix));
    let files = evaluator.context.files_under(&start)?;
    let matching = files.iter().filter_map(|file| file.strip_prefix(&start).ok()).filter(|file| glob.is_match(file));
    let name = |file: &Path| format!("{prefix}{}", file.to_string_lossy().replace('\\', "/")).as_str().into();
    Ok(evaluator
        .budget
        .spend(files.len() * DISK_COST / 10)
        .map(|()| Value::sequence(Kind::Set, true, matching.map(name))))
}

/// A template file is read as the heredoc that it could be.
fn render(evaluator: &Evaluator, template: &SourceFile, variables: &Value) -> Evaluated {
    let (variables, text) = (map(variables)?, template.text(template.whole()));
    evaluator.budget.spend(text.len())?;
    let heredoc = SourceFile::new("", format!("<<END_OF_TEMPLATE\n{text}${{\"\"}}\nEND_OF_TEMPLATE"));
    let expr = parse_expression(&heredoc, heredoc.whole())
        .map_err(|_| Value::unknown("tfmod cannot parse a template that it uses"))?;
    let bind = |scope: Scope, (name, value): (Value, Value)| name.text().map(|name| scope.with(&name, value));
    let rendered = evaluator.eval(&expr, &variables.pairs.into_iter().try_fold(Scope::default(), bind)?);
    let without_last_newline = |text: &Value| {
        text.text().map_or_else(|failure| failure, |text| text.strip_suffix('\n').unwrap_or(&text).into())
    };
    Ok(Value::either(rendered.alternatives().iter().map(without_last_newline)))
}

pub fn decoder(name: &str) -> Option<Plain> {
    Some(match name {
        "jsondecode" => |args| decoded(serde_json::from_str(&only(args)?.text()?).ok(), "JSON"),
        "yamldecode" => |args| match only(args)?.text()? {
            text if text.lines().all(|line| line.trim_start().chars().next().is_none_or(|first| first == '#')) => {
                Err(Value::Error("some YAML holds no document"))
            }
            text => decoded(serde_saphyr::from_str(&text).ok(), "YAML"),
        },
        _ => return None,
    })
}

fn decoded(document: Option<serde_json::Value>, format: &str) -> Evaluated {
    document
        .as_ref()
        .map(Value::from)
        .ok_or_else(|| Value::unknown(format!("tfmod cannot decode some {format} that it uses")))
}
