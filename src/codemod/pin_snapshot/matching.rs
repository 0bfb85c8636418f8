//! Which `ebs_block_device` block stands for each volume of each instance.

use std::collections::{BTreeMap, BTreeSet};

use super::machines::Machine;
use super::names::BLOCK;
use crate::eval::{Evaluator, Listing, Node, Scope, Value};
use crate::model::Resource;
use crate::model::state::Key;
use crate::prose::series;
use crate::syntax::{Attribute, Block};

pub struct Matching<'a> {
    pub resource: &'a Resource<'a>,
    pub machines: &'a [Machine<'a>],
    pub devices: Vec<Device<'a>>,
    pub strays: Vec<Stray<'a>>,
}

/// An `ebs_block_device` block, static or dynamic, and the volumes that it stands for.
pub struct Device<'a> {
    pub block: &'a Block,
    /// The block that holds the arguments.
    pub content: &'a Block,
    pub name: &'a Attribute,
    /// Whether one instance can get several device names from it, or one that is not known.
    pub name_varies: bool,
    pub volumes: Vec<Matched<'a>>,
}

pub struct Matched<'a> {
    pub machine: &'a Machine<'a>,
    /// The value of `count.index` or `each.key`, as text.
    pub key: String,
    pub device: &'a str,
    pub snapshot: Option<&'a str>,
    /// The ways that the block can be evaluated for this volume.
    pub scopes: Vec<Scope>,
    /// False if the block is only taken to be the volume's because its device name cannot be worked out.
    pub is_named: bool,
}

/// A volume that no block stands for.
pub struct Stray<'a> {
    pub machine: &'a Machine<'a>,
    pub device: &'a str,
    /// Follows the volume's name.
    pub problem: String,
    pub advice: String,
}

/// For one block in one instance: the scopes that give each device name, and under None those that give an unknown one.
type Names = BTreeMap<Option<String>, Vec<Scope>>;

impl<'a> Matching<'a> {
    pub fn new(evaluator: &Evaluator, resource: &'a Resource<'a>, machines: &'a [Machine<'a>]) -> Self {
        let device = |block: &'a Block| {
            let (content, name) = (block.content()?, block.content()?.body.attribute("device_name")?);
            let name_varies = block.is_dynamic() && name.string().is_none();
            Some(Device { block, content, name, name_varies, volumes: Vec::new() })
        };
        let devices = resource.items(BLOCK).into_iter().filter_map(|item| device(item.as_block()?)).collect();
        let mut matching = Self { resource, machines, devices, strays: Vec::new() };
        if machines.is_empty() {
            return matching;
        }
        let repetition = Repetition::of(evaluator, resource);
        for machine in machines {
            match repetition.instance(machine) {
                Ok((key, scopes)) => matching.add(evaluator, machine, &key, &scopes),
                Err(why) => matching.strays.extend(machine.restored().map(|(device, _)| Stray {
                    machine,
                    device,
                    problem: format!("is on an instance that the code lacks, as {why}"),
                    advice: "use the address that `terraform plan` shows; a plan's JSON has it after any `moved` block, and `--var-file` supplies inputs".to_owned(),
                })),
            }
        }
        matching
    }

    /// What the code calls the key of an instance.
    pub fn instance_key(&self) -> Option<&'static str> {
        let keys = [("count", "count.index"), ("for_each", "each.key")];
        keys.into_iter().find(|(argument, _)| self.resource.attribute(argument).is_some()).map(|(_, key)| key)
    }

    fn add(&mut self, evaluator: &Evaluator, machine: &'a Machine<'a>, key: &str, scopes: &[Scope]) {
        let names = self.names(evaluator, scopes);
        for (block, names) in self.devices.iter_mut().zip(&names) {
            block.name_varies |= names.len() > 1 || names.contains_key(&None);
        }
        for (device, volume) in &machine.volumes {
            let own = Some(device.clone());
            let is_named = names.iter().any(|names| names.contains_key(&own));
            let wanted = own.filter(|_| is_named);
            let mut is_matched = false;
            for (block, names) in self.devices.iter_mut().zip(&names) {
                if let Some(scopes) = names.get(&wanted).cloned() {
                    let (key, snapshot) = (key.to_owned(), volume.snapshot.as_deref());
                    block.volumes.push(Matched { machine, key, device, snapshot, scopes, is_named });
                    is_matched = true;
                }
            }
            if !is_matched {
                self.add_stray(machine, device, &names);
            }
        }
    }

    /// The device names of each block, in one instance.
    fn names(&self, evaluator: &Evaluator, scopes: &[Scope]) -> Vec<Names> {
        let mut names = vec![Names::new(); self.devices.len()];
        let listings =
            scopes.iter().map(|scope| Listing::of(evaluator, &Node::Root(self.resource, scope.clone()), BLOCK));
        for placed in listings.flat_map(|listing| listing.elements) {
            if let Node::Block(content, scope) = placed.node
                && let Some(index) = self.devices.iter().position(|device| std::ptr::eq(device.content, content))
            {
                for name in evaluator.attribute(self.devices[index].name, &scope).alternatives() {
                    names[index].entry(name.as_text().map(|name| name.to_string())).or_default().push(scope.clone());
                }
            }
        }
        names
    }

    fn add_stray(&mut self, machine: &'a Machine<'a>, device: &'a str, names: &[Names]) {
        let volume = &machine.volumes[device];
        let argument = self.resource.attribute(BLOCK);
        let has_blocks = names.iter().any(|names| !names.is_empty());
        let (problem, advice) = match (argument, &volume.snapshot) {
            (Some(argument), Some(id)) if !argument.value_text().contains(id.as_str()) => (
                format!("comes from a snapshot, and `{BLOCK}` is not written as a block"),
                format!("set that device's `snapshot_id` to `{id}` by hand, for this instance only"),
            ),
            (Some(_), _) => return,
            // With no block at all, Terraform leaves the instance's volumes alone.
            _ if !has_blocks && volume.flag.is_none() => return,
            _ if !has_blocks => (
                format!("matches no `{BLOCK}`"),
                "the instance has no such block, so a restored volume does not replace it".to_owned(),
            ),
            _ => (format!("matches no `{BLOCK}`"), self.how_to_match(device)),
        };
        self.strays.push(Stray { machine, device, problem, advice });
    }

    /// It quotes only names that are in the code, as others may come from a variable file.
    fn how_to_match(&self, device: &str) -> String {
        let written: BTreeSet<_> = self.devices.iter().filter_map(|block| block.name.string()).collect();
        let listed = match written.is_empty() {
            true => String::new(),
            false => format!(", and the code has {}", series(written.iter().map(|name| format!("`{name}`")))),
        };
        format!(
            "device names must match exactly{listed}; correct the name, add a block for `{device}`, or supply its input with `--var-file FILE`"
        )
    }
}

/// The instances that a resource's code makes.
enum Repetition {
    Single,
    /// The largest count, if it is known.
    Count(Option<f64>),
    /// The scopes of each key, and under None those whose key is not known.
    ForEach(Names),
}

impl Repetition {
    fn of(evaluator: &Evaluator, resource: &Resource) -> Self {
        if let Some(count) = resource.attribute("count") {
            let count = evaluator.attribute(count, &Scope::default());
            let mut counts = count.alternatives().iter().map(|count| count.as_text()?.parse::<f64>().ok());
            return Self::Count(counts.try_fold(0.0, |most, count| Some(count?.max(most))));
        }
        if resource.attribute("for_each").is_none() {
            return Self::Single;
        }
        let mut scopes = Names::new();
        for scope in evaluator.instances(resource) {
            let key = if let Some(Value::Map(each)) = scope.get("each") { each["key"].as_text() } else { None };
            scopes.entry(key.map(|key| key.to_string())).or_default().push(scope);
        }
        Self::ForEach(scopes)
    }

    /// The key and the scopes of `machine`, or why it is not an instance. State is believed over inputs that were
    /// worked out, since `-var` can change those.
    fn instance(&self, machine: &Machine) -> Result<(String, Vec<Scope>), &'static str> {
        let (outer, is_stored) = (Scope::default(), machine.state.is_some());
        let counted =
            |index: usize| (index.to_string(), vec![outer.with("count", Value::object([("index", index.into())]))]);
        match (self, &machine.address.key) {
            (Self::Single, None) => Ok((String::new(), vec![outer])),
            // Terraform moves an instance between no key and index 0 by itself.
            (Self::Single, Some(Key::Index(0))) if is_stored => Ok((String::new(), vec![outer])),
            (Self::Count(_), None) if is_stored => Ok(counted(0)),
            (Self::Single, _) => Err("it has no `count` or `for_each`"),
            (Self::Count(Some(most)), Some(Key::Index(index))) if !is_stored && *index as f64 >= *most => {
                Err("its `count` does not reach that index")
            }
            (Self::Count(_), Some(Key::Index(index))) => Ok(counted(*index)),
            (Self::Count(_), _) => Err("its instances have indexes, such as `[0]`"),
            (Self::ForEach(scopes), Some(Key::Name(key))) => match scopes.get(&Some(key.clone())) {
                Some(scopes) => Ok((key.clone(), scopes.clone())),
                None if is_stored || scopes.contains_key(&None) => {
                    let value = Value::unknown("the instance is not among the known elements of `for_each`");
                    Ok((key.clone(), vec![outer.with_entry("each", key.as_str().into(), value)]))
                }
                None => Err("its `for_each` does not have that key"),
            },
            (Self::ForEach(_), _) => Err("its instances have keys, such as `[\"a\"]`"),
        }
    }
}
