//! Writes the snapshot that a volume was restored from into its `ebs_block_device`, so that the instance is kept.

mod coverage;
mod entries;
mod machines;
mod matching;
mod names;
mod pin;
mod review;

use std::collections::HashMap;

pub use coverage::Coverage;

use super::Codemod;
use crate::eval::{Evaluator, Variables};
use crate::finding::{Finding, Remedy};
use crate::model::state::{InstanceAddress, Route};
use crate::model::{Context, Module, Reach, Resource};
use machines::Machine;
use matching::Matching;
use names::{ARGUMENT, BLOCK, TYPE};

pub const NAME: &str = "pin-snapshot-id";

pub struct PinSnapshotId;

impl Codemod for PinSnapshotId {
    fn name(&self) -> &str {
        NAME
    }

    fn summary(&self) -> &str {
        "Keep an EC2 instance whose volume was restored from a snapshot"
    }

    fn explanation(&self) -> String {
        include_str!("explanation.txt").to_owned()
    }

    fn triggers(&self) -> Vec<String> {
        vec![BLOCK.to_owned(), "module".to_owned()]
    }

    fn suits_legacy_syntax(&self) -> bool {
        true
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let routes = Route::all_to(module, context.snapshot, Reach::Scanned);
        let evaluator = Evaluator::new(module, context, Variables::Supplied);
        let mut findings = Vec::new();
        for resource in instance_resources(module) {
            let machines = Machine::on_routes(context.inputs, &resource.address(), &routes);
            let matching = Matching::new(&evaluator, &resource, &machines);
            findings.extend(review::findings(module, context, &evaluator, &routes, &matching));
        }
        findings.extend(behind_remote_calls(module, context, &routes));
        findings
    }
}

fn instance_resources(module: &Module) -> impl Iterator<Item = Resource<'_>> {
    module.definitions_mentioning("resource", TYPE).into_iter().filter(|resource| resource.type_name() == TYPE)
}

fn remote_calls<'m>(module: &'m Module, context: Context) -> Vec<Resource<'m>> {
    let local = context.snapshot.calls_from(&module.dir);
    let mut calls = module.definitions("module");
    calls.retain(|call| local.iter().all(|other| other.block.name() != call.name()));
    calls
}

/// The restored volumes in modules whose code is not in the repository, unless the caller names their snapshots.
fn behind_remote_calls(module: &Module, context: Context, routes: &[Route]) -> Vec<Finding> {
    let calls: HashMap<_, _> = remote_calls(module, context).into_iter().map(|call| (call.name(), call)).collect();
    if calls.is_empty() {
        return Vec::new();
    }
    let call_above = |address: &InstanceAddress| {
        let names = address.calls();
        routes.iter().find_map(|route| calls.get(*names.strip_prefix(&route.calls[..])?.first()?))
    };
    let mut findings = Vec::new();
    for machine in Machine::all_restored(context.inputs, |address| call_above(address).is_some()) {
        let Some(call) = call_above(&machine.address) else { continue };
        for (device, id) in machine.restored().filter(|(_, id)| module.files_mentioning(id).next().is_none()) {
            let message =
                format!("`{device}` of {} comes from a snapshot, and its module is not local", machine.address);
            let advice =
                format!("if the plan replaces the instance, pass `{id}` to the module as that device's `{ARGUMENT}`");
            findings.push(Finding::new(call.address(), call.block.header(), message, Remedy::Manual(advice)));
        }
    }
    findings
}
