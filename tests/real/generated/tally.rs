//! What the trials did, so that chains which do nothing cannot pass.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::trial::{Outcome, Trial};

/// A tool that refuses everything also plans nothing. Below this many tries, a low share may be chance.
const ENOUGH: usize = 12;
const REFUSALS_SHOWN: usize = 40;

#[derive(Default)]
pub struct Tally {
    /// How many of how many, by what is counted.
    shares: BTreeMap<String, Share>,
    /// The seeds of each reason.
    refusals: BTreeMap<String, Vec<u64>>,
}

#[derive(Default)]
struct Share {
    part: usize,
    whole: usize,
    least_percent: usize,
    /// Of steps. The rest of those that were not made had nothing to do.
    refused: usize,
}

impl Tally {
    pub fn of(trials: &[Trial]) -> Self {
        let mut tally = Self::default();
        for Trial { seed, program, steps, moved_objects, found_objects, fault } in trials {
            tally.add(format!("trees that pass under {program}"), fault.is_none().into(), 1, 0);
            tally.add("objects that `tfmod moved` finds again".to_owned(), *found_objects, *moved_objects, 50);
            for (change, outcome) in steps {
                let is_made = matches!(outcome, Outcome::Made).into();
                let is_refused = usize::from(matches!(outcome, Outcome::Refused(_)));
                tally.add("steps made".to_owned(), is_made, 1, 50).refused += is_refused;
                tally.add(format!("steps made: {}", change.kind), is_made, 1, 15).refused += is_refused;
                if let Outcome::Refused(reason) = outcome {
                    tally.refusals.entry(without_names(reason)).or_default().push(*seed);
                }
            }
        }
        tally
    }

    fn add(&mut self, name: String, part: usize, whole: usize, least_percent: usize) -> &mut Share {
        let share = self.shares.entry(name).or_default();
        *share = Share { part: share.part + part, whole: share.whole + whole, least_percent, ..*share };
        share
    }

    pub fn print(&self) {
        for (name, Share { part, whole, refused, .. }) in &self.shares {
            let refused = if *refused > 0 { format!(" ({refused} refused)") } else { String::new() };
            println!("{part:5} of {whole:5} {name}{refused}");
        }
        let mut refusals = Vec::from_iter(&self.refusals);
        refusals.sort_by_key(|(_, seeds)| std::cmp::Reverse(seeds.len()));
        for (reason, seeds) in refusals.iter().take(REFUSALS_SHOWN) {
            println!("{:5} refused, as in seed {}: {reason}", seeds.len(), seeds[0]);
        }
    }

    pub fn too_rare(&self) -> Vec<&String> {
        let is_low = |it: &Share| it.whole >= ENOUGH && it.part * 100 < it.whole * it.least_percent;
        self.shares.iter().filter(|(_, share)| is_low(share)).map(|(name, _)| name).collect()
    }
}

fn without_names(reason: &str) -> String {
    static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`[^`]*[.\[][^`]*`|\S+\.(tf|tofu)[\w.:]*").unwrap());
    NAME.replace_all(reason, "_").into_owned()
}
