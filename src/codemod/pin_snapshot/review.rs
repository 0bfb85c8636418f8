//! The findings for one resource.

use std::collections::{BTreeMap, BTreeSet};

use super::entries;
use super::machines::Machine;
use super::matching::{Device, Matched, Matching, Stray};
use super::names::{ARGUMENT, BLOCK};
use super::pin::Pin;
use crate::eval::{Evaluator, Value};
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::state::Route;
use crate::model::{Context, Module, Version};
use crate::prose::{count, short_series};
use crate::text::{Edit, Location};

struct Review<'a> {
    module: &'a Module,
    context: Context<'a>,
    routes: &'a [Route<'a>],
    matching: &'a Matching<'a>,
    /// What is left for a person.
    manual: Vec<Finding>,
    /// The parts of the one fix: where it starts, its edits, those in words, and the volumes that it pins.
    location: Option<Location>,
    edits: Vec<Edit>,
    steps: Vec<String>,
    pinned: Vec<&'a Matched<'a>>,
}

pub fn findings(
    module: &Module,
    context: Context,
    evaluator: &Evaluator,
    routes: &[Route],
    matching: &Matching,
) -> Vec<Finding> {
    let (manual, location, edits, steps, pinned) = Default::default();
    let mut review = Review { module, context, routes, matching, manual, location, edits, steps, pinned };
    for device in matching.devices.iter().filter(|device| !device.volumes.is_empty()) {
        match Pin::read(device, matching.instance_key()) {
            Some(pin) => review.extend(device, &pin),
            None => review.check_own_expression(evaluator, device),
        }
    }
    matching.strays.iter().for_each(|stray| review.report_stray(stray));
    review.finish()
}

impl<'a> Review<'a> {
    fn extend(&mut self, device: &'a Device<'a>, pin: &Pin) {
        let mut by_key: BTreeMap<_, Vec<_>> = BTreeMap::new();
        device.volumes.iter().for_each(|volume| by_key.entry(pin.key(volume)).or_default().push(volume));
        let (mut ids, mut unpinned, mut stale) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (key, volumes) in by_key {
            let first = volumes[0];
            match (volumes.iter().find(|other| other.snapshot != first.snapshot), first.snapshot) {
                (Some(other), _) => self.report_conflict(device, first, other),
                (None, wanted) if wanted == pin.value(first) => {}
                (None, None) => {
                    let (named, unnamed): (Vec<_>, Vec<_>) = volumes.into_iter().partition(|volume| volume.is_named);
                    stale.extend(named);
                    self.leave_unchecked(&unnamed);
                }
                (None, Some(id)) => {
                    ids.insert(key, id);
                    unpinned.extend(volumes);
                }
            }
        }
        self.report_stale(device, &stale);
        if ids.is_empty() {
            return;
        }
        let requirements = self.module.requirements();
        if let Some(advice) = self.unseen_users() {
            return self.report(
                device,
                format!("{}, in code that others share", comes_from(&unpinned)),
                advice,
                &unpinned,
            );
        }
        if !pin.can_select(requirements.needs_legacy_syntax()) {
            let advice = format!(
                "`device_name` cannot be worked out or reused as a key; supply its input with `--var-file FILE`, or set `{ARGUMENT}` by hand"
            );
            return self.report(device, comes_from(&unpinned), advice, &unpinned);
        }
        let may_be_legacy =
            requirements.terraform.lowest < Version(0, 12, 0) && unpinned.iter().any(|volume| volume.machine.is_legacy);
        let (edits, step) = pin.set(&ids, may_be_legacy || requirements.needs_legacy_syntax());
        self.location.get_or_insert_with(|| device.block.header());
        self.edits.extend(edits);
        self.steps.push(step);
        self.pinned.extend(unpinned);
    }

    /// What to do if the module has users whose volumes are not known, as a pin would reach them too.
    fn unseen_users(&self) -> Option<String> {
        let variable = format!("make `{ARGUMENT}` a variable that each call sets");
        let roots: BTreeSet<_> = self.routes.iter().map(Route::root).collect();
        if roots.len() > 1 {
            return Some(format!(
                "{} call this module, and a pin would reach them all; {variable}, or leave out those that are never deployed with `--exclude`",
                count(roots.len(), "root module")
            ));
        }
        let stored = self.matching.machines.iter().filter(|machine| machine.state.is_some());
        let seen: BTreeSet<_> = stored.map(|machine| machine.address.calls()).collect();
        let is_shared = self.routes.len() > 1 || self.routes.iter().any(|route| route.repeats);
        (is_shared && self.routes.iter().any(|route| !seen.contains(&route.calls))).then(|| {
            format!("this module is called more than once, and no state shows the volumes of every call; {variable}")
        })
    }

    fn check_own_expression(&mut self, evaluator: &Evaluator, device: &'a Device<'a>) {
        let Some(written) = device.content.body.attribute(ARGUMENT) else { return };
        let (mut differing, mut stale, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
        for volume in &device.volumes {
            let value = Value::either(volume.scopes.iter().map(|scope| evaluator.attribute(written, scope)));
            let mut ids = value.alternatives().iter().map(Value::as_text);
            match volume.snapshot {
                Some(wanted) if !ids.any(|id| id.as_deref() == Some(wanted)) => differing.push(volume),
                None if volume.is_named && ids.all(|id| id.is_some_and(|id| !id.is_empty())) => stale.push(volume),
                None if !value.alternatives().iter().all(Value::is_known) => unknown.push(volume),
                _ => {}
            }
        }
        self.leave_unchecked(&unknown);
        self.report_stale(device, &stale);
        if !differing.is_empty() {
            let message = format!("{}, and `{ARGUMENT}` is your own expression", comes_from(&differing));
            let advice = "make sure that it gives that snapshot, and only to that volume".to_owned();
            self.report(device, message, advice, &differing);
        }
    }

    /// For volumes with no snapshot, which the code may or may not give one.
    fn leave_unchecked(&self, volumes: &[&Matched]) {
        if !volumes.is_empty() {
            self.context.leave_unchecked(format!(
                "whether `{ARGUMENT}` in {} stays null for {}, as an input is missing or cannot be read; supply it with \
                 `--var-file FILE`",
                self.matching.resource.address(),
                names(volumes)
            ));
        }
    }

    fn report_conflict(&mut self, device: &Device, first: &Matched, other: &Matched) {
        let message = format!(
            "{} needs different snapshots in instances that share this code",
            name(first.machine, first.device)
        );
        let each = if first.machine.address == other.machine.address { "state's configuration" } else { "module call" };
        let advice = format!("no pin suits both; make `{ARGUMENT}` a variable that each {each} sets");
        self.report(device, message, advice, &[first, other]);
    }

    /// A pin is never taken away, since state that has not been refreshed lacks the id too.
    fn report_stale(&mut self, device: &Device, volumes: &[&Matched]) {
        if !volumes.is_empty() {
            let message = format!("the code names a snapshot for {}, and state has none", names(volumes));
            let advice = format!(
                "if the state is older than the restore, give a new plan's JSON; otherwise make `{ARGUMENT}` null there"
            );
            self.report(device, message, advice, volumes);
        }
    }

    fn report_stray(&mut self, Stray { machine, device, problem, advice }: &Stray) {
        let resource = self.matching.resource;
        if machine.volumes[*device].snapshot.is_some() || !entries::hides_devices(resource) {
            let message = format!("{} {problem}", name(machine, device));
            self.manual.push(self.finding(resource.block.header(), message, Remedy::Manual(advice.clone())));
        }
    }

    fn report(&mut self, device: &Device, message: String, advice: String, volumes: &[&Matched]) {
        let location =
            device.content.body.attribute(ARGUMENT).map_or_else(|| device.block.header(), |own| own.location());
        let finding = self.finding(location, message, Remedy::Manual(advice));
        self.manual.push(Finding { evidence: Some(evidence(volumes)), ..finding });
    }

    fn finding(&self, location: Location, message: String, remedy: Remedy) -> Finding {
        let today = match (entries::hides_devices(self.matching.resource), &remedy) {
            (true, _) => "`ignore_changes` hides this, with every other change to the volumes",
            (false, Remedy::Fix(_)) => "Terraform replaces the instance",
            (false, Remedy::Manual(_)) => "Terraform can replace the instance",
        };
        Finding::new(self.matching.resource.address(), location, message, remedy).with_today(today)
    }

    fn finish(mut self) -> Vec<Finding> {
        let resource = self.matching.resource;
        let is_restored =
            self.matching.devices.iter().flat_map(|device| &device.volumes).any(|volume| volume.snapshot.is_some());
        // While a volume is left unpinned, the entry's error is all that stands between a plan and a replacement.
        let removal = entries::removal(resource).filter(|_| is_restored && self.manual.is_empty());
        let Some(location) = self.location.take() else {
            return self
                .manual
                .into_iter()
                .chain(removal.map(|(entry, edits)| {
                    let message = format!("`{}` is not needed, as the snapshot is pinned", entry.text());
                    let remedy = Remedy::Fix(Fix::new("remove it", edits, Safety::Safe));
                    Finding::new(resource.address(), entry, message, remedy).with_today("Terraform rejects this")
                }))
                .collect();
        };
        if let Some((entry, edits)) = removal {
            self.edits.extend(edits);
            self.steps.push(format!("remove `{}` from `ignore_changes`", entry.text()));
        }
        let fix = Fix::new(self.steps.join("; "), std::mem::take(&mut self.edits), self.safety());
        let finding = self.finding(location, comes_from(&self.pinned), Remedy::Fix(fix));
        let finding = Finding { evidence: Some(evidence(&self.pinned)), notes: self.notes(), ..finding };
        self.manual.into_iter().chain([finding]).collect()
    }

    /// Code that names its workspace is deployed more than once, which a single state does not show.
    fn safety(&self) -> Safety {
        let mut modules = self.routes.iter().flat_map(|route| &route.modules);
        let has_workspaces = modules.any(|module| module.files_mentioning("terraform.workspace").next().is_some());
        let states: BTreeSet<_> =
            self.matching.machines.iter().filter_map(|machine| Some(&machine.state?.path)).collect();
        if !has_workspaces || states.len() > 1 {
            return Safety::Safe;
        }
        Safety::Safe.and_cost(
            "the code uses `terraform.workspace`, and the pin replaces this instance in any other workspace; give `--state` for each",
        )
    }

    fn notes(&self) -> Vec<String> {
        let is_whole = self.manual.is_empty() && self.matching.strays.is_empty();
        let notes = [
            (true, "if the instance is replaced later, its volume is built from the pinned snapshot".to_owned()),
            (
                self.routes.iter().any(|route| !route.calls.is_empty()),
                "every use of this module gets the pin, also one that is added later or was not scanned".to_owned(),
            ),
            (
                self.pinned.iter().any(|volume| !volume.is_named),
                "the block's device names are not known here, so check that the plan is empty".to_owned(),
            ),
            (
                is_whole && entries::lists_devices(self.matching.resource),
                format!("`{BLOCK}` stays in `ignore_changes`; it may now be dropped, if a plan without it is empty"),
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }
}

/// `` `xvdd` ``, with the instance's address unless the resource's own says it all.
fn name(machine: &Machine, device: &str) -> String {
    match machine.address.key.is_none() && machine.address.modules.is_empty() {
        true => format!("`{device}`"),
        false => format!("`{device}` of {}", machine.address),
    }
}

fn some_of(mut items: Vec<String>) -> String {
    items.dedup();
    short_series(items)
}

fn names(volumes: &[&Matched]) -> String {
    some_of(volumes.iter().map(|volume| name(volume.machine, volume.device)).collect())
}

fn comes_from(volumes: &[&Matched]) -> String {
    let is_one = volumes
        .iter()
        .all(|other| (other.device, &other.machine.address) == (volumes[0].device, &volumes[0].machine.address));
    format!("{} {}", names(volumes), if is_one { "comes from a snapshot" } else { "come from snapshots" })
}

fn evidence(volumes: &[&Matched]) -> String {
    let fact = |Matched { machine, device, snapshot, .. }: &&Matched| {
        format!("{} for {} in {}", snapshot.unwrap_or("no snapshot"), name(machine, device), machine.origin(device))
    };
    some_of(volumes.iter().map(fact).collect())
}
