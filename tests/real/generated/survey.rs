//! What a tree declares now. The generator's own picture of it is out of date after the first refactoring.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hcl_edit::structure::Block;

/// The bytes of each file, by its path from the root module.
pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

pub struct Declared {
    /// The directory of its module, from the root, which is `.`.
    pub dir: String,
    /// Such as `null_resource.app`, `local.id` and `provider.null.east`.
    pub address: String,
    arguments: BTreeMap<String, String>,
}

/// What is in `.tf` files. tfmod does not edit JSON, so a change to what is there would only be refused.
pub fn of(tree: &Tree) -> Vec<Declared> {
    let is_base = |path: &Path| path.to_str().is_some_and(|it| it.ends_with(".tf") && !it.ends_with("override.tf"));
    let mut all = Vec::new();
    for (path, bytes) in tree.iter().filter(|(path, _)| is_base(path)) {
        // Terraform judges a file that does not parse.
        let body = hcl_edit::parser::parse_body(&String::from_utf8_lossy(bytes)).unwrap_or_default();
        all.extend(body.blocks().flat_map(|block| Declared::all_in(&dir_name(path.parent().unwrap()), block)));
    }
    all
}

fn dir_name(dir: &Path) -> String {
    let mut parts = Vec::new();
    for part in dir.iter().map(|part| part.to_str().unwrap()) {
        match part {
            ".." => _ = parts.pop(),
            "." => {}
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

impl Declared {
    fn all_in(dir: &str, block: &Block) -> Vec<Self> {
        let arguments = block.body.attributes().map(|it| (it.key.as_str().to_owned(), it.value.to_string()));
        let arguments: BTreeMap<_, _> = arguments.map(|(name, code)| (name, code.trim().to_owned())).collect();
        let labels = Vec::from_iter(block.labels.iter().map(|label| label.as_str())).join(".");
        let new = |address, arguments| Self { dir: dir.to_owned(), address, arguments };
        let address = match block.ident.as_str() {
            "locals" => return arguments.keys().map(|name| new(format!("local.{name}"), BTreeMap::new())).collect(),
            "resource" => labels,
            "variable" => format!("var.{labels}"),
            kind @ ("data" | "module" | "output") => format!("{kind}.{labels}"),
            "provider" if let Some(alias) = arguments.get("alias") => {
                format!("provider.{labels}.{}", alias.trim_matches('"'))
            }
            "terraform" => {
                let providers = block.body.blocks().flat_map(|it| it.body.attributes()).map(|it| it.value.to_string());
                let alias = |code: String| Some(code.split_once('[')?.1.split_once(']')?.0.to_owned());
                return providers.filter_map(alias).map(|it| new(format!("provider.{it}"), BTreeMap::new())).collect();
            }
            _ => return Vec::new(),
        };
        vec![new(address, arguments)]
    }

    pub fn is_any(&self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.address.starts_with(prefix))
    }

    pub fn argument(&self, name: &str) -> Option<&str> {
        self.arguments.get(name).map(String::as_str)
    }

    pub fn is_repeated(&self) -> bool {
        self.argument("count").or(self.argument("for_each")).is_some()
    }

    /// The directory of the module that it calls.
    pub fn callee(&self) -> Option<String> {
        Some(dir_name(&Path::new(&self.dir).join(self.argument("source")?.trim_matches('"'))))
    }
}
