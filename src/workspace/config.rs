//! `tfmod.hcl`, at the root of a repository.

use std::path::Path;

use super::load::{inside, read_source};
use crate::eval::{self, Value};
use crate::language::Params;
use crate::model::Count;
use crate::prose::{did_you_mean, series};
use crate::syntax::{Attribute, Item, outline};
use crate::text::{Location, Problem};

pub const FILE_NAME: &str = "tfmod.hcl";

const KEYS: [&str; 5] = ["codemods", "counts", "exclude", "params", "var_files"];

#[derive(Default)]
pub struct Config {
    pub codemods: Option<(Vec<String>, Location)>,
    pub var_files: Option<(Vec<String>, Location)>,
    pub exclude: Option<(Vec<String>, Location)>,
    pub counts: Vec<Count>,
    pub params: Params,
}

impl Config {
    pub fn read(root: &Path) -> Result<Self, Problem> {
        let mut config = Self::default();
        let path = root.join(FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(config);
        }
        inside(root, &path).map_err(Problem::unreadable(&path))?;
        let source = read_source(&path)?;
        let body = outline(&source)?;
        for item in &body.items {
            let (name, location) = (item.name(), item.name_location());
            match (item, name) {
                _ if !KEYS.contains(&name) => {
                    let hint = Some(did_you_mean(name, KEYS)).filter(|hint| !hint.is_empty());
                    let hint = hint.unwrap_or_else(|| format!("; the keys are {}", series(KEYS)));
                    return Err(location.problem(format!("unknown key `{name}`{hint}")));
                }
                _ if body.named(name).count() > 1 => {
                    return Err(location.problem(format!("`{name}` is set more than once")));
                }
                (Item::Block(_), _) => {
                    return Err(location.problem(format!("`{name}` is not a block; write `{name} = ...`")));
                }
                (Item::Attribute(list), "codemods") if strings(list)?.is_empty() => {
                    return Err(
                        location.problem("`codemods` is empty; to have nothing done here, write `exclude = [\"*\"]`")
                    );
                }
                (Item::Attribute(list), "codemods") => config.codemods = Some((strings(list)?, location)),
                (Item::Attribute(list), "var_files") => config.var_files = Some((strings(list)?, location)),
                (Item::Attribute(list), "exclude") => config.exclude = Some((strings(list)?, location)),
                (Item::Attribute(map), "params") => config.params = pairs(map)?,
                (Item::Attribute(map), _) => {
                    let counts = pairs(map)?.into_iter().map(|(block, length)| format!("{block}={length}").parse());
                    config.counts =
                        counts.collect::<Result<_, String>>().map_err(|message| location.problem(message))?;
                }
            }
        }
        Ok(config)
    }
}

fn strings(attribute: &Attribute) -> Result<Vec<String>, Problem> {
    let value = eval::constant(attribute.expr().map_err(Problem::clone)?);
    value
        .as_strings()
        .ok_or_else(|| attribute.location().problem(format!("`{}` must be a list of strings", attribute.name())))
}

fn pairs(attribute: &Attribute) -> Result<Params, Problem> {
    let pairs = match eval::constant(attribute.expr().map_err(Problem::clone)?) {
        Value::Map(map) => {
            map.iter().map(|(key, value)| Some((key.to_string(), value.as_text()?.to_string()))).collect()
        }
        _ => None,
    };
    let wanted =
        || format!("`{}` must be a map of strings, numbers or booleans, such as `{{ rules = 8 }}`", attribute.name());
    pairs.ok_or_else(|| attribute.location().problem(wanted()))
}
