//! Whether a tree's remote modules work with the new version.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::tree::{Tree, Upgrade};
use super::versions::saved;
use crate::finding::{Finding, Impact, Stage};
use crate::model::{Constraint, Context, Crossing, Module, RemoteCall, Snapshot, Unchecked, editions};
use crate::prose::{count, series, some_of};
use crate::syntax::quote;
use crate::text::{Edit, Location, Shifts, SourceFile, seen_from};

/// The code with each remote call pointed at its installed copy, so that values are followed through those calls too.
struct Linked {
    snapshot: Snapshot,
    originals: HashMap<PathBuf, (Arc<SourceFile>, Shifts)>,
}

impl Linked {
    fn new(snapshot: &Snapshot, calls: &[RemoteCall]) -> Self {
        let mut edits: HashMap<&PathBuf, Vec<Edit>> = HashMap::new();
        for call in calls {
            let Some((source, installed)) = call.source.as_ref().zip(call.dirs.first()) else { continue };
            let path = &source.file.path;
            let Some(dir) = path.parent().filter(|_| snapshot.file(path).is_ok_and(|file| !file.is_json())) else {
                continue;
            };
            let local = quote(&format!("./{}", seen_from(dir, installed)));
            edits.entry(path).or_default().push(Edit::replace(&source.file, source.span, local));
        }
        let (mut texts, mut originals) = (Vec::new(), HashMap::new());
        for (path, mut edits) in edits {
            // Where a `.tofu` file repeats a call, the walk gives it twice.
            edits.dedup_by_key(|edit| edit.span);
            let (text, shifts) = edits[0].file.splice(&edits);
            texts.push(text);
            originals.insert(path.clone(), (edits[0].file.clone(), shifts));
        }
        Self { snapshot: snapshot.with(texts), originals }
    }

    fn original(&self, at: &Location) -> Location {
        self.originals
            .get(&at.file.path)
            .map_or(at.clone(), |(file, shifts)| Location::new(file, shifts.before(at.span)))
    }
}

pub fn check(upgrade: &Upgrade, calls: &[RemoteCall], context: Context, tree: &mut Tree) {
    let (linked, mut unread) = (Linked::new(context.snapshot, calls), Vec::new());
    // What the codemods could not check in others' code is not for the user to mend.
    let unchecked = Unchecked::default();
    let within = Context { snapshot: &linked.snapshot, start: &linked.snapshot, unchecked: &unchecked, ..context };
    for call in calls {
        if call.is_local && !call.is_whole {
            let words = ["restore it".to_owned(), "what it holds is not upgraded".to_owned()];
            let message = "its directory holds no module that can be read".to_owned();
            tree.findings.push(upgrade.risk(&call.address, saved(context.snapshot, &call.header), message, words));
            continue;
        }
        let is_readable = |module: &Module| module.files.iter().all(|file| file.problem().is_none());
        let examine = |module: &&Module| upgrade.examine(module, within).filter(|_| is_readable(module));
        let modules = call.modules(context.snapshot);
        let found: Option<Vec<_>> = modules.iter().map(examine).collect();
        unread.extend((!call.is_whole || found.is_none()).then_some(call));
        let is_own = |finding: &Finding| {
            finding.location.file.path.parent().is_some_and(|dir| tree.modules.iter().any(|own| own == dir))
        };
        let (own, theirs): (Vec<_>, Vec<_>) = found.unwrap_or_default().concat().into_iter().partition(is_own);
        tree.findings.extend(
            finding(upgrade, call, &modules, theirs)
                .map(|it| Finding { location: saved(context.snapshot, &it.location), ..it }),
        );
        for read in own {
            let (at, advice) = (
                linked.original(&read.location),
                format!("the value comes from `{}`; by hand: {}", call.address, read.help()),
            );
            tree.findings
                .push(Finding { impact: read.impact, ..upgrade.obstacle(&read.subject, at, read.message, advice) });
        }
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
    let risk = upgrade.risk(&first.address, saved(context.snapshot, &first.entry), message, [advice, cost]);
    tree.findings.push(Finding { evidence: (unread.len() > 1).then(|| some_of(names.clone())), ..risk });
    tree.unchecked = Some(format!(
        "whether {provider} {to} suits {}{place}, as no installed copy that fits the call could be read",
        series(names)
    ));
}

/// `found` is what the codemods say of the modules that `call` installs.
fn finding(upgrade: &Upgrade, call: &RemoteCall, modules: &[&Module], mut found: Vec<Finding>) -> Option<Finding> {
    let (Crossing { provider, to, floor, .. }, dir) = (upgrade.goal, call.dirs.first()?);
    let wanted = Constraint::at_least(floor).and(Constraint::below(upgrade.goal.end()));
    let bounds = modules.iter().map(|module| module.requirements());
    let bounds =
        bounds.filter(|asked| editions(provider).iter().any(|kind| !asked.demand(kind).overlaps(wanted.clone())));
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
    let at = call.pin.clone()?;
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
