//! The `moved` blocks of the changed files. A plan shows a move only for a resource that is in state.

use crate::engine::FileChange;
use crate::syntax::{Block, File};

#[derive(Default)]
pub struct Moves(Vec<(String, String)>);

impl Moves {
    pub fn written_in(changes: &[FileChange]) -> Self {
        let address = |block: &Block, name| {
            let attribute = block.body.attribute(name)?;
            Some(attribute.string().unwrap_or_else(|| attribute.value_text().into_owned()))
        };
        let mut moves = Vec::new();
        for change in changes.iter().filter(|change| change.after.mentions("moved")) {
            let file = File::new(change.after.clone(), false);
            let blocks = file.body().blocks().filter(|block| block.kind() == "moved");
            moves.extend(blocks.filter_map(|block| address(block, "from").zip(address(block, "to"))));
        }
        Self(moves)
    }

    /// Where the instance at `address` may end up. A block's addresses start at its own module.
    pub fn destinations(&self, address: &str) -> Vec<String> {
        let mut found = vec![address.to_owned()];
        // Each block is followed once, as a resource and the module around it may both move.
        for (from, to) in &self.0 {
            let moved: Vec<_> = found.iter().flat_map(|address| replacements(address, from, to)).collect();
            found.extend(moved);
        }
        found.split_off(1)
    }
}

fn replacements(address: &str, from: &str, to: &str) -> Vec<String> {
    let sides = address.match_indices(from).map(|(start, _)| (&address[..start], &address[start + from.len()..]));
    let whole_steps = sides.filter(|(before, after)| {
        (before.is_empty() || before.ends_with('.')) && (after.is_empty() || after.starts_with(['.', '[']))
    });
    whole_steps.map(|(before, after)| format!("{before}{to}{after}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_matches_whole_steps_in_any_module() {
        let moves = Moves(vec![("t.a".into(), "t.b".into())]);
        assert_eq!(moves.destinations("module.m[0].t.a[\"k\"]"), ["module.m[0].t.b[\"k\"]"]);
        assert!(moves.destinations("t.ab").is_empty() && moves.destinations("tt.a").is_empty());
    }
}
