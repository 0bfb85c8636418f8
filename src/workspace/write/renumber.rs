//! Once files are written, what is left to do names the lines that they now have.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::engine::{Plan, Readiness};
use crate::model::normalise;
use crate::report::patch::same_place;
use crate::text::{counterparts, recited};

pub fn renumber(plan: &mut Plan) {
    let changes = plan.changes().filter(|change| !change.before.is_absent() && !change.after.is_absent());
    let changes: HashMap<_, _> =
        changes.map(|change| (change.before.path.clone(), (change.clone(), OnceCell::new()))).collect();
    for reported in plan.change_sets.iter_mut().flat_map(|set| &mut set.findings).filter(|it| !it.is_fixed()) {
        let dir = reported.finding.cited_from.clone();
        let line_now = |file: &str, line: usize| {
            let (change, lines) = changes.get(&normalise(&dir.join(file)))?;
            let lines = lines.get_or_init(|| counterparts(&change.before.bytes, &change.after.bytes));
            Some(lines.get(line.checked_sub(1)?)? + 1)
        };
        reported.finding.texts_mut().for_each(|text| *text = recited(text, &line_now));
    }
    for upgrade in &mut plan.upgrades {
        let Readiness::Held(holds) = &mut upgrade.readiness else { continue };
        for hold in holds {
            if let Some((change, _)) = changes.get(&hold.location.file.path) {
                hold.location = same_place(&hold.location, &change.after);
            }
        }
    }
}
