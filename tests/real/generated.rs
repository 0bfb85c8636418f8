//! Random module trees are applied with real Terraform, changed by a chain of tfmod's commands, and must then plan
//! nothing. With the new `moved` blocks taken out, `tfmod moved` must write no wrong one.
//!
//! `TFMOD_SEEDS` is a seed or a range such as `0..500`, and `TFMOD_BINARY` is another build of tfmod to try.

mod bench;
mod change;
mod code;
mod dice;
mod files;
mod module;
mod plan;
mod rediscovery;
mod survey;
mod tally;
mod test_file;
mod trial;
mod value;

use std::ops::Range;

use rayon::prelude::*;

const DEFAULT_SEEDS: Range<u64> = 0..48;

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("TFMOD_SEEDS") else { return DEFAULT_SEEDS };
    let number = |text: &str| text.parse::<u64>().expect("TFMOD_SEEDS is a number, or a range such as 0..500");
    text.split_once("..").map_or_else(|| number(&text)..number(&text) + 1, |(start, end)| number(start)..number(end))
}

#[test]
fn a_chain_of_safe_changes_to_a_random_tree_leaves_an_empty_plan() {
    let trials: Vec<_> = seeds().into_par_iter().flat_map_iter(trial::of_seed).collect();
    let tally = tally::Tally::of(&trials);
    tally.print();

    let faults: Vec<_> = trials.iter().filter_map(|trial| trial.fault.as_deref()).collect();
    assert!(faults.is_empty(), "{} of {} trials failed:\n\n{}", faults.len(), trials.len(), faults.join("\n\n"));
    assert!(tally.too_rare().is_empty(), "too few {:?}", tally.too_rare());
}
