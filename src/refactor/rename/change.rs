//! The edits of a rename, and the words for them.

use super::sites::Sites;
use crate::prose::{count, series};
use crate::rewrite::moved;
use crate::text::Edit;

#[derive(Default)]
pub struct Change {
    pub edits: Vec<Edit>,
    /// Each is an instruction.
    parts: Vec<String>,
}

impl Change {
    /// Each of `edits` writes `name`.
    pub fn writing(name: &str, edits: Vec<Edit>) -> Self {
        let part = (!edits.is_empty()).then(|| format!("write `{name}` in {}", count(edits.len(), "place")));
        Self { edits, parts: Vec::from_iter(part) }
    }

    /// Adds `blocks`, which write so many `moves`, and the edits that make `way` for them.
    pub fn record(&mut self, sites: &mut Sites, moves: usize, blocks: Vec<Edit>, way: Vec<Edit>) {
        self.parts.extend(match moves {
            0 => None,
            1 => Some("add a `moved` block".to_owned()),
            _ => Some(format!("add {moves} `moved` blocks")),
        });
        self.parts.extend((!way.is_empty()).then(|| "take out the move that led away from there".to_owned()));
        let raises = moved::raises(sites.lineage);
        if !raises.is_empty() {
            self.parts.push("raise `required_version` to 1.1".to_owned());
            sites.costs.push(moved::RAISE_COST.to_owned());
        }
        self.edits.extend([blocks, way, raises].concat());
    }

    pub fn summary(&self) -> String {
        if let [first, last] = &self.parts[..] { format!("{first}, and {last}") } else { series(&self.parts) }
    }
}
