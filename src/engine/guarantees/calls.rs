//! Guarantee 6, between modules: each call's arguments fit its module's variables, and the outputs that it reads exist.

use std::collections::BTreeSet;
use std::path::Path;

use super::difference::{Difference, Fault, Side};
use crate::engine::landed::Breach;
use crate::model::{Address, Call, Kind, RESERVED_VARIABLES, Reach, Snapshot};
use crate::references::{Form, Reference, Role, Written};
use crate::syntax::Item;
use crate::text::seen_from;

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let changed = |kind: Kind| {
        [old, new]
            .into_iter()
            .flat_map(|side| &side.declarations)
            .map(|it| &it.address)
            .filter(move |address| address.kind() == kind)
    };
    let mut breaches = Vec::new();
    let mut compare = |by: Vec<&Address>, misfits: &dyn Fn(&Side) -> BTreeSet<Misfit>| {
        let fault = |(word, reason)| Fault { by: by.iter().copied().cloned().collect(), word, reason };
        if !by.is_empty() {
            breaches.extend(difference.added(|side| misfits(side).into_iter().map(fault).collect()));
        }
    };

    compare(changed(Kind::Module).collect(), &|side| {
        let calls = side.declarations.iter().filter_map(|it| side.snapshot.certain_call(&side.module.dir, &it.address));
        calls.flat_map(|call| argument_misfits(side.snapshot, &call, difference.dir())).collect()
    });
    let reads_call = |side: &Side| {
        side.code.iter().any(|code| code.written.targets().any(|target| target.address.kind() == Kind::Module))
    };
    compare(if reads_call(new) { new.code.iter().map(|code| &code.holder).collect() } else { Vec::new() }, &|side| {
        let calls = side.snapshot.calls_from(&side.module.dir);
        side.code
            .iter()
            .flat_map(|code| output_misfits(side.snapshot, &calls, &code.written, difference.dir()))
            .collect()
    });

    // The type and the description of a variable are nothing to its callers.
    let is_required =
        |side: &Side, address: &Address| Some(side.module.definition(address)?.attribute("default").is_none());
    compare(
        changed(Kind::Variable).filter(|address| is_required(old, address) != is_required(new, address)).collect(),
        &|side| {
            let calls = side.snapshot.calls_to(difference.dir(), Reach::Repository);
            calls.iter().flat_map(|call| argument_misfits(side.snapshot, call, difference.dir())).collect()
        },
    );
    let gone: Vec<_> = changed(Kind::Output).filter(|address| new.module.declarations(address).is_empty()).collect();
    let names: BTreeSet<_> = gone.iter().map(|output| output.name()).collect();
    compare(gone, &|side| {
        let calls = side.snapshot.calls_to(difference.dir(), Reach::Repository);
        let misfits = calls.chunk_by(Call::has_same_caller).flat_map(|calls| {
            let written = Written::in_blocks(calls[0].caller.blocks_of_files_mentioning("module"), "module");
            output_misfits(side.snapshot, calls, &written, difference.dir())
        });
        misfits.filter(|(name, _)| names.contains(name.as_str())).collect()
    });
    breaches
}

/// The variable or output that does not fit, and the reason, which follows "it would".
type Misfit = (String, String);

/// The call, with its module's directory unless that is `here`.
pub fn named(call: &Call, here: &Path) -> String {
    match seen_from(here, &call.caller.dir) {
        path if path.is_empty() => call.block.address().to_string(),
        path => format!("{} in `{path}`", call.block.address()),
    }
}

fn argument_misfits(snapshot: &Snapshot, call: &Call, here: &Path) -> Vec<Misfit> {
    let Some(callee) = snapshot.module(&call.callee).ok().filter(|_| call.is_certain) else { return Vec::new() };
    let given: BTreeSet<_> = call.block.layers().flat_map(|layer| &layer.body.items).map(Item::name).collect();
    let variables = callee.definitions("variable");
    let is_unknown =
        |name: &&&str| !RESERVED_VARIABLES.contains(name) && variables.iter().all(|variable| variable.name() != **name);
    let unknown = given.iter().filter(is_unknown).map(|name| (*name, "passing", "which its module does not declare"));
    let missing =
        variables.iter().filter(|variable| variable.attribute("default").is_none() && !given.contains(variable.name()));
    let missing = missing.map(|variable| (variable.name(), "without", "which its module requires"));
    unknown
        .chain(missing)
        .map(|(name, how, why)| (name.to_owned(), format!("leave {} {how} `{name}`, {why}", named(call, here))))
        .collect()
}

fn output_misfits(snapshot: &Snapshot, calls: &[Call], written: &Written, here: &Path) -> Vec<Misfit> {
    let misfit = |reference: &Reference| {
        let target = reference
            .target()
            .filter(|target| target.address.kind() == Kind::Module && reference.role == Role::Value)?;
        let call = calls.iter().find(|call| call.is_certain && call.block.name() == target.address.name())?;
        let read = target.rest.get(usize::from(call.block.repetition().is_some()))?;
        let name = read.name.as_deref().filter(|_| matches!(read.form, Form::Dot | Form::Key))?;
        let is_missing =
            snapshot.module(&call.callee).ok()?.declarations(&Address::new(Kind::Output, "", name)).is_empty();
        is_missing.then(|| {
            (name.to_owned(), format!("leave a read of `{name}` from {}, which has no such output", named(call, here)))
        })
    };
    written.references.iter().filter_map(misfit).collect()
}
