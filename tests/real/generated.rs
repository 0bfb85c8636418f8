//! Random module trees are applied with real Terraform, changed by tfmod, and must then plan nothing.
//!
//! `TFMOD_SEEDS` is a seed or a range such as `0..500`, and `TFMOD_BINARY` is another build of tfmod to try.

mod change;
mod code;
mod dice;
mod files;
mod module;
mod plan;
mod test_file;
mod trial;
mod value;

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

const DEFAULT_SEEDS: Range<u64> = 0..48;
/// A tool that refuses everything also plans nothing. Below this many runs, a low share may be chance.
const ENOUGH_RUNS: usize = 12;

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("TFMOD_SEEDS") else { return DEFAULT_SEEDS };
    let number = |text: &str| text.parse::<u64>().expect("TFMOD_SEEDS is a number, or a range such as 0..500");
    text.split_once("..").map_or_else(|| number(&text)..number(&text) + 1, |(start, end)| number(start)..number(end))
}

#[test]
fn a_safe_change_to_a_random_tree_leaves_an_empty_plan() {
    let trials: Vec<_> = seeds().into_par_iter().flat_map_iter(trial::of_seed).collect();
    let mut kinds: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for run in trials.iter().flat_map(|trial| &trial.runs) {
        for kind in [run.kind, "all"] {
            let (changed, total) = kinds.entry(kind).or_default();
            (*changed, *total) = (*changed + usize::from(run.changed_files), *total + 1);
        }
    }
    kinds.iter().for_each(|(kind, (changed, total))| println!("{kind}: {changed} of {total} runs changed files"));

    let faults: Vec<_> = trials.iter().filter_map(|trial| trial.fault.as_deref()).collect();
    assert!(faults.is_empty(), "{} of {} trials failed:\n\n{}", faults.len(), trials.len(), faults.join("\n\n"));
    for (kind, (changed, total)) in kinds {
        let least_percent = if kind == "all" { 50 } else { 15 };
        assert!(total < ENOUGH_RUNS || changed * 100 >= total * least_percent, "too few runs changed files: {kind}");
    }
}
