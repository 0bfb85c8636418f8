//! Makes the unsafe fixes that a plan offers agree with what `--unsafe` would do. The guarantees see only fixes that are
//! applied, and which trees land depends on them too, so that takes a second plan.

use std::collections::HashMap;

use crate::engine::{Plan, Policy, Readiness, Reported};
use crate::finding::Level;

/// Whether it has an unsafe fix that was not asked for.
pub fn is_offer(reported: &Reported, accept: Policy) -> bool {
    reported.finding.level() == Level::Unsafe && !accept(&reported.finding)
}

/// Says of each offer in `plan` what holds it in `trial`, which takes every fix.
pub fn correct(plan: &mut Plan, trial: &Plan, accept: Policy) {
    let held = trial.findings().map(|reported| &reported.finding).filter(|finding| finding.is_refused || finding.waits);
    let held: HashMap<_, _> = held.map(|finding| (finding.id(), finding)).collect();
    let offers = plan.change_sets.iter_mut().flat_map(|set| &mut set.findings).filter(|it| is_offer(it, accept));
    for Reported { finding, .. } in offers {
        let Some(tried) = held.get(&finding.id()) else { continue };
        if !tried.is_refused {
            finding.notes.push("with `--unsafe` it still waits for what else holds the upgrade".to_owned());
            continue;
        }
        finding.remedy = tried.remedy.clone();
        for upgrade in &mut plan.upgrades {
            let Readiness::Held(holds) = &mut upgrade.readiness else { continue };
            let same = holds.iter_mut().filter(|hold| {
                (&hold.location.file.path, &hold.subject, &hold.message)
                    == (&finding.location.file.path, &finding.subject, &finding.message)
            });
            same.for_each(|hold| hold.level = Level::Manual);
            holds.sort_by_key(|hold| std::cmp::Reverse(hold.level));
        }
    }
}
