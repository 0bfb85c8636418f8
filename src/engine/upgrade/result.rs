//! Whether `terraform init` finds a version for a tree once its changes are made.

use super::tree::{Tree, Upgrade};
use super::versions::saved;
use crate::finding::Finding;
use crate::model::{Constraint, RemoteCall, Snapshot, editions, joint_demand};

/// Adds to `tree` what the constraints in `after` mean for it.
pub fn check_result(upgrade: &Upgrade, tree: &mut Tree, [before, after]: [&Snapshot; 2]) {
    let (old, new) = (before.initialised_in(&tree.top), after.initialised_in(&tree.top));
    for kind in editions(upgrade.goal.provider) {
        let least = if tree.is_crossing { Constraint::at_least(upgrade.goal.floor) } else { Constraint::default() };
        if !joint_demand(&new, &kind).overlaps(least.clone())
            && (tree.is_crossing || joint_demand(&old, &kind).can_be_met())
        {
            let conflict = conflict(upgrade, tree, &kind, least, [before, after]);
            tree.findings.extend(conflict);
        }
        let locks = before.locks(&tree.top, &kind).into_iter().flatten();
        let mut current = locks.filter(|&locked| joint_demand(&old, &kind).allows(locked));
        let raised =
            current.find_map(|locked| new.iter().find(|module| !module.requirements().demand(&kind).allows(locked)));
        tree.outgrows_lock = tree.outgrows_lock.take().or(raised.map(|module| module.dir.clone()));
    }
}

/// The call or the constraint that leaves no version of `kind` in `least`.
fn conflict(
    upgrade: &Upgrade,
    tree: &Tree,
    kind: &str,
    least: Constraint,
    [before, after]: [&Snapshot; 2],
) -> Option<Finding> {
    let local = after.tree_with_tests(&tree.top);
    let wanted = joint_demand(&local, kind).and(least);
    let message = format!("the changes need {kind} {}, which this rules out", wanted.lowest);
    if wanted.can_be_met() {
        let calls = before.remote_calls(&tree.top).ok()?;
        let narrows = |call: &RemoteCall| joint_demand(&call.modules(before), kind);
        let culprit = calls.iter().find(|call| !wanted.overlaps(narrows(call)));
        let call = culprit.or_else(|| calls.iter().find(|call| !narrows(call).allows(wanted.lowest)))?;
        let advice = "call a release of the module that allows it, and run `terraform get`".to_owned();
        return Some(upgrade.obstacle(&call.address, saved(before, &call.header), message, advice));
    }
    let culprit = local.iter().find(|module| !module.requirements().demand(kind).allows(wanted.lowest))?;
    let written = before.module(&culprit.dir).ok()?.requirements().written_for(upgrade.goal.provider);
    let advice = "change this constraint by hand".to_owned();
    Some(upgrade.obstacle(&format!("provider.{kind}"), saved(before, written.first()?), message, advice))
}
