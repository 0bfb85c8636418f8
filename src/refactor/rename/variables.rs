//! The places that give a variable its value.

use std::collections::HashMap;

use super::sites::Sites;
use crate::model::{Address, Call, Kind, Module};
use crate::prose::series;
use crate::references::Lineage;
use crate::syntax::{File, Item};
use crate::text::Problem;

/// What callers and variable files give a module, by name.
pub struct Given<'s>(HashMap<&'s str, Vec<(&'s Item, Giver)>>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Giver {
    Certain,
    /// A call whose `source` is computed.
    PossibleCall,
    /// A file of backend settings, which only looks like a variable file.
    Backend,
}

impl<'s> Given<'s> {
    pub fn of(lineage: &Lineage<'s>) -> Self {
        Self::by(lineage, lineage.snapshot.possible_calls_to(&lineage.home.dir))
    }

    /// By `calls`, and by the module's variable files.
    pub fn by(lineage: &Lineage<'s>, calls: Vec<Call<'s>>) -> Self {
        let Lineage { snapshot, home, .. } = *lineage;
        let mut given: HashMap<_, Vec<_>> = HashMap::new();
        for call in calls {
            let giver = if call.is_certain { Giver::Certain } else { Giver::PossibleCall };
            // A block that overrides the call, or stands in for it, counts too.
            let layers = call.caller.declarations(&call.block.address());
            // Even 0.11, which let a variable have these names, kept the arguments for itself.
            let is_input = |item: &&Item| !["source", "providers"].contains(&item.name());
            for item in layers.iter().flat_map(|layer| &layer.block.body.items).filter(is_input) {
                given.entry(item.name()).or_default().push((item, giver));
            }
        }
        for file in snapshot.variable_files(&home.dir).iter().filter_map(|path| snapshot.file(path).ok()) {
            let giver = if configures_backend(home, file) { Giver::Backend } else { Giver::Certain };
            file.body().items.iter().for_each(|item| given.entry(item.name()).or_default().push((item, giver)));
        }
        Self(given)
    }

    fn to(&self, name: &str) -> &[(&'s Item, Giver)] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// An argument or a setting that gives `name` a value.
    pub fn first_to(&self, name: &str) -> Option<&'s Item> {
        self.to(name).iter().find(|(_, giver)| *giver != Giver::Backend).map(|(item, _)| *item)
    }
}

pub fn find(sites: &mut Sites, given: &Given) {
    let (name, mut backends) = (sites.old.name(), Vec::new());
    for (item, giver) in given.to(name) {
        if *giver == Giver::PossibleCall {
            let call = sites.place(&item.name_location());
            sites.costs.push(format!("the `source` of the call at {call} is computed, and may name another module"));
        }
        match giver {
            Giver::Backend => backends.push(item.file().name()),
            _ => sites.rename(item.name_location()),
        }
    }
    sites.notes.push(format!(
        "change `TF_VAR_{name}`, `-var`, workspace variables, variable files outside the module and callers in other \
         repositories yourself"
    ));
    sites.notes.extend((!backends.is_empty()).then(|| format!("left alone as backend settings: {}", series(backends))));
}

/// Why one of the module's variable files cannot be read.
pub fn unreadable(lineage: &Lineage) -> Option<Problem> {
    lineage.snapshot.variable_files(&lineage.home.dir).iter().find_map(|path| match lineage.snapshot.file(path) {
        Ok(file) => file.problem().cloned(),
        Err(error) => Some(Problem::unreadable(path)(error)),
    })
}

/// Backend settings are often saved as `.tfvars`. Such a file says so in its path, and sets what is not a variable.
fn configures_backend(home: &Module, file: &File) -> bool {
    let path = file.source.path.strip_prefix(&home.dir).unwrap_or(&file.source.path).to_string_lossy();
    let is_variable = |item: &Item| !home.declarations(&Address::new(Kind::Variable, "", item.name())).is_empty();
    path.contains("backend") && !path.contains(".auto.tfvars") && !file.body().items.iter().all(is_variable)
}
