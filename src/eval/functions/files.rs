//! Functions that read files, inside the repository only, and those that decode what was read.
//!
//! No reason given here holds a path or a parser's message: either may contain a variable's value.

use std::io;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use super::{Outcome, Plain, exactly, only};
use crate::eval::value::Kind;
use crate::eval::{Evaluator, Value};

/// What opening a file or listing an entry is charged, in steps.
const DISK_COST: usize = 50;

pub fn read(evaluator: &Evaluator, function: &str, args: &[Value]) -> Outcome {
    let surroundings = evaluator.context.surroundings;
    let path = resolve(evaluator, &args.first().unwrap_or(&Value::Null).text()?)?;
    evaluator.budget.spend(DISK_COST)?;
    let refused = |error: io::Error| match error.kind() {
        io::ErrorKind::PermissionDenied => Value::unknown(format!("`{function}()` reads outside the repository")),
        _ => Value::unknown(format!("what `{function}()` reads is not in the repository")),
    };
    match function {
        "file" => Ok(surroundings.read(&path).map(|file| file.text(file.whole()).as_ref().into()).map_err(refused)?),
        // A missing file may be generated, or kept out of git, so its absence proves nothing.
        "fileexists" => surroundings.read(&path).map(|_| Value::Bool(true)).map_err(refused),
        _ => {
            let [_, pattern] = exactly(args)?;
            let pattern = pattern.text()?;
            // Only what is under the pattern's fixed start needs listing.
            let fixed = pattern[..pattern.find(['*', '?', '[', '{']).unwrap_or(pattern.len())]
                .rfind('/')
                .map_or(0, |slash| slash + 1);
            let (prefix, start) =
                (pattern[..fixed].trim_start_matches("./"), path.join(pattern[..fixed].trim_start_matches('/')));
            let glob = GlobBuilder::new(&pattern[fixed..]).literal_separator(true).build();
            let glob =
                glob.map_err(|_| Value::unknown("tfmod cannot compile a `fileset()` pattern"))?.compile_matcher();
            let files = surroundings.files_under(&start).map_err(refused)?;
            evaluator.budget.spend(files.len() * DISK_COST / 10)?;
            let matching =
                files.iter().filter_map(|file| file.strip_prefix(&start).ok()).filter(|file| glob.is_match(file));
            let name = |file: &Path| {
                format!("{}{}", prefix.trim_start_matches('/'), file.to_string_lossy().replace('\\', "/"))
                    .as_str()
                    .into()
            };
            Ok(Value::sequence(Kind::Set, true, matching.map(name)))
        }
    }
}

fn resolve(evaluator: &Evaluator, path: &str) -> Result<PathBuf, Value> {
    if Path::new(path).is_absolute() {
        Ok(path.into())
    } else {
        Ok(Path::new(&*evaluator.root_directory().text()?).join(path))
    }
}

pub fn decoder(name: &str) -> Option<Plain> {
    Some(match name {
        "jsondecode" => |args| decoded(serde_json::from_str(&only(args)?.text()?).ok(), "JSON"),
        "yamldecode" => |args| decoded(serde_saphyr::from_str(&only(args)?.text()?).ok(), "YAML"),
        _ => return None,
    })
}

fn decoded(document: Option<serde_json::Value>, format: &str) -> Outcome {
    document
        .as_ref()
        .map(Value::from)
        .ok_or_else(|| Value::unknown(format!("tfmod cannot decode some {format} that it uses")))
}
