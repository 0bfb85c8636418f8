//! Whether a tree's remote modules work with the new version.

use super::tree::{Tree, Upgrade};
use crate::finding::{Finding, Impact, Stage};
use crate::model::{Constraint, Context, Crossing, RemoteCall, Unchecked};
use crate::prose::{count, series, some_of};
use crate::text::seen_from;

pub fn check(upgrade: &Upgrade, calls: &[RemoteCall], context: Context, tree: &mut Tree) {
    let mut unread = Vec::new();
    for call in calls {
        // What the codemods could not check in others' code is not for the user to mend.
        let unchecked = Unchecked::default();
        let found =
            call.modules.iter().map(|module| upgrade.examine(module, Context { unchecked: &unchecked, ..context }));
        let found: Option<Vec<_>> = found.collect();
        unread.extend((!call.is_whole || found.is_none()).then_some(call));
        tree.findings.extend(finding(upgrade, call, found.unwrap_or_default().concat()));
    }
    let Some(first) = unread.first() else { return };
    let Crossing { provider, to, .. } = upgrade.goal;
    let names = unread.iter().map(|call| format!("`{}`", call.address));
    let (top, they) = (seen_from(context.repository, &tree.top), if unread.len() == 1 { "it" } else { "they" });
    let place = if top.is_empty() { String::new() } else { format!(" in `{top}`") };
    let message = match unread.len() - 1 {
        0 => "it is not installed, so it was not checked".to_owned(),
        more => format!("it and {} are not installed, so were not checked", count(more, "other module")),
    };
    let advice = format!("run `terraform get`{place} and then tfmod again");
    let cost = format!("{they} may rule out {provider} {to}, or use what that removes");
    let risk = upgrade.risk(&first.address, first.entry.clone(), message, [advice, cost]);
    tree.findings.push(Finding { evidence: (unread.len() > 1).then(|| some_of(names.clone())), ..risk });
    tree.unchecked = Some(format!(
        "whether {provider} {to} suits {}{place}, as no installed copy that fits the call could be read",
        series(names)
    ));
}

/// `found` is what the codemods say of the modules that `call` installs.
fn finding(upgrade: &Upgrade, call: &RemoteCall, mut found: Vec<Finding>) -> Option<Finding> {
    let (Crossing { provider, to, floor, .. }, dir) = (upgrade.goal, &call.modules.first()?.dir);
    let wanted = Constraint::at_least(floor).and(Constraint::below(upgrade.goal.end()));
    let bounds = call.modules.iter().map(|module| module.requirements());
    let bounds = bounds.filter(|requirements| !requirements.demand(provider).overlaps(wanted.clone()));
    let bounds = bounds.flat_map(|requirements| requirements.written_for(provider));
    let mut reasons: Vec<_> =
        bounds.map(|place| format!("{} requires {}", place.seen_from(dir), place.text())).collect();
    let rules_it_out = !reasons.is_empty();

    found.retain(|finding| finding.stage != Stage::Constraint);
    found.sort_by_key(|finding| std::cmp::Reverse(finding.impact));
    let breaks = found.first().is_some_and(|finding| finding.impact == Some(Impact::Blocking));
    reasons.extend(found.iter().map(|finding| format!("{}: {}", finding.location.seen_from(dir), finding.message)));
    let installed =
        call.version.as_ref().map_or("the installed module".to_owned(), |version| format!("its version {version}"));
    let at = call.call.attribute("version").or(call.call.attribute("source"))?.location();
    let advice = format!("call a release of it that is written for {provider} {to}, and run `terraform get`");
    let finding = match (rules_it_out, breaks) {
        (true, _) => upgrade.obstacle(&call.address, at, format!("{installed} rules out {provider} {floor}"), advice),
        (_, true) => {
            upgrade.obstacle(&call.address, at, format!("{installed} uses what {provider} {to} rejects"), advice)
        }
        _ if found.is_empty() => return None,
        _ => {
            let message = format!("{installed} relies on what {provider} {to} changes");
            let cost = "the plan may change what the module manages".to_owned();
            Finding { impact: Some(Impact::Changed), ..upgrade.risk(&call.address, at, message, [advice, cost]) }
        }
    };
    Some(Finding { evidence: Some(some_of(reasons)), ..finding })
}
