//! The functions that Terragrunt files build paths and inputs with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reader::{Reader, one_text, texts};
use super::value::{Frame, Part, Value, folder};
use crate::model::source::{UNKNOWN, joined, normalise};
use crate::syntax::Expr;
use crate::text::{Location, SourceFile};

impl<'s> Reader<'s> {
    pub(super) fn call(
        &self,
        frame: Frame<'s>,
        file: &'s Arc<SourceFile>,
        name: &str,
        args: &'s [Expr],
    ) -> Vec<Value<'s>> {
        let values = |arg| self.values(frame, file, arg);
        let text = |arg| one_text(&values(arg));
        let root = || self.snapshot.source().checkout_of(frame.dir());
        let included = || self.included_dir(frame, args.first().and_then(text).as_deref());
        let path = match (name, args) {
            ("get_terragrunt_dir", []) => Some(frame.dir().to_owned()),
            ("get_original_terragrunt_dir", []) => Some(folder(frame.unit).to_owned()),
            ("get_parent_terragrunt_dir", _) => included().map(Path::to_owned),
            ("get_repo_root", []) => root(),
            ("get_path_to_repo_root", []) => root().and_then(|root| relative(frame.dir(), &root)),
            ("get_path_from_repo_root", []) => root().and_then(|root| relative(&root, frame.dir())),
            ("path_relative_to_include", _) => included().and_then(|dir| relative(dir, frame.dir())),
            ("path_relative_from_include", _) => included().and_then(|dir| relative(frame.dir(), dir)),
            ("find_in_parent_folders", _) => {
                let Some(name) = args.first().map_or(Some(String::new()), text) else { return vec![Value::Unknown] };
                let name = if name.is_empty() { "terragrunt.hcl" } else { &name };
                let mut paths = frame.dir().ancestors().skip(1).map(|dir| normalise(&dir.join(name)));
                match paths.find(|path| self.snapshot.named_path(path).is_some()) {
                    None => return args.get(1).map_or_else(|| vec![Value::Error], values),
                    found => found,
                }
            }
            ("dirname" | "basename", [path]) => match values(path) {
                failed if matches!(failed[..], [Value::Error]) => return failed,
                path => one_text(&path).and_then(|path| end_of_path(name, &path)),
            },
            ("abspath", [path]) => text(path).map(|path| normalise(path.as_ref())).filter(|path| path.has_root()),
            _ => return self.other_call(frame, file, name, args),
        };
        vec![path.map_or(Value::Unknown, |path| Value::Text(path.to_string_lossy().replace('\\', "/")))]
    }

    fn other_call(&self, frame: Frame<'s>, file: &'s Arc<SourceFile>, name: &str, args: &'s [Expr]) -> Vec<Value<'s>> {
        let values = |arg| self.values(frame, file, arg);
        match (name, args) {
            ("merge", _) => {
                let parts = args.iter().flat_map(|arg| Part::of(values(arg), &Location::new(file, arg.span)));
                vec![Value::Object(parts.collect())]
            }
            ("try", _) => first_to_work(args.iter().map(values)),
            ("lookup", [object, key, default @ ..]) => {
                let found = self.step(&values(object), one_text(&values(key)).as_deref());
                first_to_work([found].into_iter().chain(default.iter().map(values)))
            }
            ("read_terragrunt_config", [path, default @ ..]) => {
                let read = |path: &Path| match self.open_config(&normalise(&frame.dir().join(path)), Some(frame.unit)) {
                    Some(config) if config.file.problem().is_none() => vec![Value::Config(config)],
                    Some(_) => vec![Value::Lost],
                    None => default.first().map_or_else(|| vec![Value::Error], values),
                };
                for_each_path(values(path), Value::Lost, read)
            }
            ("file" | "templatefile" | "read_tfvars_file" | "sops_decrypt_file", [path, ..]) => {
                // In an included file, these do not agree on where a relative path starts.
                let read = |path: &Path| match self.snapshot.named_file(&normalise(&frame.dir().join(path))) {
                    _ if frame.is_included() && !path.has_root() => vec![Value::Unknown],
                    Some((_, file)) => vec![Value::Data(file)],
                    None => vec![Value::Error],
                };
                for_each_path(values(path), Value::Unknown, read)
            }
            ("yamldecode" | "jsondecode", [text]) => {
                let decoded = |text| if matches!(text, Value::Data(_) | Value::Error) { text } else { Value::Unknown };
                values(text).into_iter().map(decoded).collect()
            }
            ("get_env", [_, default]) => values(default).into_iter().chain([Value::Unknown]).collect(),
            ("format", [format, args @ ..]) => {
                let format = one_text(&values(format))
                    .filter(|format| [format.matches('%').count(), format.matches("%s").count()] == [args.len(); 2]);
                let Some(format) = format else { return vec![Value::Unknown] };
                let mut args = args.iter().map(|arg| texts(&values(arg)));
                let pieces =
                    format.split("%s").flat_map(|piece| [vec![piece.to_owned()]].into_iter().chain(args.next()));
                joined(pieces).into_iter().map(Value::Text).collect()
            }
            _ => vec![Value::Unknown],
        }
    }

    /// The directory of the included file that the functions of `frame` speak of, or its own if there is none.
    fn included_dir(&self, frame: Frame<'s>, label: Option<&str>) -> Option<&'s Path> {
        let includes = if frame.is_included() { Vec::new() } else { self.includes(frame) };
        let included = match &includes[..] {
            [] => frame,
            [only] => only.frame?,
            several => several.iter().find(|include| Some(include.block.label(0)) == label)?.frame?,
        };
        Some(folder(included.path))
    }
}

fn relative(from: &Path, to: &Path) -> Option<PathBuf> {
    if from == to { Some(".".into()) } else { pathdiff::diff_paths(to, from) }
}

/// `dirname` or `basename`, which take the path as text.
fn end_of_path(function: &str, path: &str) -> Option<PathBuf> {
    if function == "basename" {
        return path.trim_end_matches('/').rsplit('/').next().filter(|name| !name.is_empty()).map(PathBuf::from);
    }
    let dir = normalise(path[..path.rfind('/').map_or(0, |at| at + 1)].as_ref());
    Some(if dir.as_os_str().is_empty() { ".".into() } else { dir })
}

fn for_each_path<'s>(
    paths: Vec<Value<'s>>,
    unknown: Value<'s>,
    read: impl Fn(&Path) -> Vec<Value<'s>>,
) -> Vec<Value<'s>> {
    let each = |path| match path {
        Value::Text(path) if !path.contains(UNKNOWN) => read(path.as_ref()),
        Value::Error => vec![Value::Error],
        _ => vec![unknown.clone()],
    };
    paths.into_iter().flat_map(each).collect()
}

/// What `try` gives.
fn first_to_work<'s>(attempts: impl Iterator<Item = Vec<Value<'s>>>) -> Vec<Value<'s>> {
    let may_fail = |value: &Value| match value {
        Value::Text(text) => text.contains(UNKNOWN),
        Value::Error | Value::Lost | Value::Unknown | Value::Data(_) | Value::Outputs(_) => true,
        _ => false,
    };
    let mut all = Vec::new();
    for values in attempts {
        let is_last = !values.iter().any(may_fail);
        all.extend(values.into_iter().filter(|value| !matches!(value, Value::Error)));
        if is_last {
            break;
        }
    }
    if all.is_empty() { vec![Value::Error] } else { all }
}
