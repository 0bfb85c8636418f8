//! What the states and `--snapshot` say of each real instance.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{ARGUMENT, BLOCK, TYPE};
use crate::model::state::{Instance, InstanceAddress, Restore, Route, State};
use crate::model::{Address, Inputs};

/// One instance in one state.
pub struct Machine<'a> {
    pub address: InstanceAddress,
    /// None if only `--snapshot` names it, so that its other volumes are not known.
    pub state: Option<&'a State>,
    /// Whether Terraform 0.11 saved it.
    pub is_legacy: bool,
    /// By device name.
    pub volumes: BTreeMap<String, Volume<'a>>,
}

pub struct Volume<'a> {
    pub snapshot: Option<String>,
    /// The flag that gave the snapshot, if state did not.
    pub flag: Option<&'a Restore>,
}

impl<'a> Machine<'a> {
    /// The instances of `type.name` in the module that `routes` lead to.
    pub fn on_routes(inputs: &'a Inputs, resource: &Address, routes: &[Route]) -> Vec<Self> {
        Self::of(inputs, resource, &|address| {
            let calls = address.calls();
            routes.iter().any(|route| route.calls == calls)
        })
    }

    /// The instances, of whichever resource, that have a volume from a snapshot.
    pub fn all_restored(inputs: &'a Inputs, is_wanted: impl Fn(&InstanceAddress) -> bool) -> Vec<Self> {
        let stored = inputs.states.iter().flat_map(|state| state.addresses());
        let resources: BTreeSet<_> = (stored.filter(|resource| resource.type_name() == TYPE))
            .chain(inputs.snapshots.iter().map(|flag| flag.instance.resource.clone()))
            .collect();
        let machines = resources.into_iter().flat_map(|resource| Self::of(inputs, &resource, &is_wanted));
        machines.filter(|machine| machine.restored().next().is_some()).collect()
    }

    fn of(inputs: &'a Inputs, resource: &Address, is_wanted: &dyn Fn(&InstanceAddress) -> bool) -> Vec<Self> {
        let mut machines = Vec::new();
        for state in &inputs.states {
            let instances =
                state.instances(resource).iter().filter_map(|instance| Some((instance.address()?, instance)));
            machines.extend(instances.filter(|(address, _)| is_wanted(address)).map(|(address, instance)| Self {
                address,
                state: Some(state),
                is_legacy: instance.is_flat(),
                volumes: stored_volumes(instance),
            }));
        }
        for flag in
            inputs.snapshots.iter().filter(|flag| flag.instance.resource == *resource && is_wanted(&flag.instance))
        {
            if machines.iter().all(|machine| machine.address != flag.instance) {
                machines.push(Self {
                    address: flag.instance.clone(),
                    state: None,
                    is_legacy: false,
                    volumes: BTreeMap::new(),
                });
            }
            for machine in machines.iter_mut().filter(|machine| machine.address == flag.instance) {
                machine
                    .volumes
                    .insert(flag.device.clone(), Volume { snapshot: Some(flag.id.clone()), flag: Some(flag) });
            }
        }
        machines
    }

    /// Each device that comes from a snapshot, with the snapshot's id.
    pub fn restored(&self) -> impl Iterator<Item = (&str, &str)> {
        self.volumes.iter().filter_map(|(device, volume)| Some((device.as_str(), volume.snapshot.as_deref()?)))
    }

    /// The file or flag that tells of `device`.
    pub fn origin(&self, device: &str) -> String {
        match self.state.filter(|_| self.volumes[device].flag.is_none()) {
            Some(state) => state.path.display().to_string(),
            None => "--snapshot".to_owned(),
        }
    }
}

fn stored_volumes<'a>(instance: &Instance) -> BTreeMap<String, Volume<'a>> {
    let volume = |stored: &serde_json::Value| {
        let snapshot = stored[ARGUMENT].as_str().filter(|id| !id.is_empty()).map(str::to_owned);
        Some((stored["device_name"].as_str()?.to_owned(), Volume { snapshot, flag: None }))
    };
    instance.attribute(BLOCK).as_array().into_iter().flatten().filter_map(volume).collect()
}
