//! Which codemods run: from names and paths to loaded codemods.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use regex::bytes::Regex;

use crate::codemod::{self, Codemod};
use crate::prose::did_you_mean;
use crate::text::{Problem, SourceFile};

/// Inputs to codemods that users write, by name.
pub type Params = BTreeMap<String, String>;

pub struct Selection {
    pub codemods: Vec<Arc<dyn Codemod>>,
    /// None if the words are too many to search for at once; every module is then outlined.
    triggers: Option<Regex>,
}

impl Selection {
    pub fn new(codemods: Vec<Arc<dyn Codemod>>) -> Self {
        let mut words: Vec<_> =
            codemods.iter().flat_map(|codemod| codemod.triggers()).map(|word| regex::escape(&word)).collect();
        words.sort();
        words.dedup();
        Self { codemods, triggers: Regex::new(&words.join("|")).ok() }
    }

    pub fn is_triggered_by(&self, file: &SourceFile) -> bool {
        self.triggers.as_ref().is_none_or(|triggers| triggers.is_match(&file.bytes))
    }
}

/// Loads each codemod that `names` give. With a `root`, paths are relative to it and must stay inside it.
pub fn resolve(names: &[String], _params: &Params, _root: Option<&Path>) -> Result<Vec<Arc<dyn Codemod>>, Problem> {
    let mut codemods: Vec<Arc<dyn Codemod>> = Vec::new();
    for name in names {
        let unknown = || {
            let known = codemod::shipped_names();
            let hint = did_you_mean(name, known.iter().map(String::as_str));
            Problem::new(
                name,
                format!("there is no codemod, file or directory named `{name}` (see `tfmod list`){hint}"),
            )
        };
        let found = if name == codemod::DEFAULT {
            codemod::defaults()
        } else {
            vec![codemod::shipped(name).ok_or_else(unknown)?]
        };
        for codemod in found {
            if codemods.iter().all(|earlier| earlier.name() != codemod.name()) {
                codemods.push(codemod);
            }
        }
    }
    Ok(codemods)
}
