use super::{Observed, applies_to_all, decline};
use crate::finding::Safety;
use crate::language::emit::Bindings;
use crate::language::explain::action;
use crate::language::formula::Formula;
use crate::language::imports::{self, Import, Key};
use crate::language::readers;
use crate::language::step::Step;
use crate::language::subject::{Change, Observation, Subject};
use crate::model::{Address, Kind, Test};
use crate::references::Lineage;
use crate::rewrite::code::Code;
use crate::rewrite::repetition::Repetition;
use crate::rewrite::{body, moved};
use crate::syntax::Attribute;
use crate::text::{Edit, Location, Span};

pub fn retype(subject: &Subject, step: &Step, to: &str, import: Option<&Formula>, upsert: bool) -> Observed {
    let (pass, definition, from) = (subject.pass, subject.resource, subject.resource.type_name());
    let (at, message) = (definition.block.header(), format!("`{from}` is now `{to}`"));
    if from == to || !applies_to_all(subject, step, &at)? {
        return Ok(Vec::new());
    }
    let (address, refuse) = (definition.address().with_type(to), |why| decline(step, at.clone(), &message, why));
    if let Some(other) = pass.module.definition(&address) {
        return Err(refuse(format!("{address} is already at {}", other.block.header())));
    }
    let mentions = subject.mentions_everywhere();
    let unparsed = mentions.unparsed.iter().find(|code| code.text().contains(definition.name()));
    if let Some(expression) = unparsed.or(subject.uses().unparsed.first()) {
        return Err(refuse(format!(
            "the expression at {} may refer to it and cannot be parsed",
            subject.place(expression)
        )));
    }
    if let Some(unified) = subject.uses().unified.first() {
        return Err(refuse(format!("{} needs it to have the same type as something else", subject.place(unified))));
    }
    let mentions = mentions.to(&subject.address);
    if let Some(shared) = mentions.iter().find(|mention| mention.is_shared) {
        return Err(refuse(format!(
            "the test at {} also serves another module with this address",
            subject.place(&shared.name)
        )));
    }

    let labels = definition.layers().map(|layer| Location::new(&layer.file, layer.labels[0].inner(&layer.file)));
    let types = labels.chain(mentions.iter().filter_map(|mention| mention.type_name.clone()));
    let mut change = Change::new(
        at.clone(),
        message.clone(),
        action(step),
        types.map(|name| Edit::replace(&name.file, name.span, to)).collect(),
    );
    change.retires = Some(format!("{from}.{}", definition.name()));
    change.safety = readers::escape(subject, &["*".to_owned()]).into_iter().fold(Safety::Safe, Safety::and_cost);
    // Inside `try`, a read of an attribute that the type lacks gives its fallback, until a new type has that name.
    let schema =
        pass.context.inputs.schemas.candidates(pass.module, definition).next().filter(|schema| !schema.may_lag);
    let firsts = subject.uses().reads.iter().filter_map(|read| read.hops.iter().find(|hop| hop.name.is_some()));
    let mut unknown = firsts.filter(|hop| {
        hop.name.as_ref().zip(schema.as_ref()).is_some_and(|(name, schema)| schema.root.field(name).is_none())
    });
    if let Some(hop) = unknown.next().filter(|_| pass.upgrade.is_none()) {
        change.safety = change
            .safety
            .and_cost(format!("{} reads an attribute that only the new type may have", subject.place(&hop.location)));
    }
    let lineage = Lineage::of(pass.context.snapshot, pass.module);
    let tests: Vec<_> = lineage.tests().map(|(test, _)| test).collect();
    let mut mocks =
        tests.iter().flat_map(Test::mocks).filter(|mock| mock.label(0) == from.split('_').next().unwrap_or(from));
    if let Some(mock) = mocks.next() {
        change.safety =
            change.safety.and_cost(format!("the mock at {} no longer stands for it", subject.place(&mock.header())));
    }
    if let Some(id) = import.filter(|_| address.kind() == Kind::Resource) {
        reimport(subject, &address, id, upsert, &mut change).map_err(refuse)?;
    } else if address.kind() == Kind::Resource {
        change.edits.push(moved::add(pass.context, pass.module, definition, &address));
        change.terraform = Some(moved::ACROSS_TYPES_SINCE);
    }
    Ok(vec![Observation::Change(change)])
}

/// For a provider that cannot move the state: forgets the old address, and imports the object at `address`.
fn reimport(
    subject: &Subject,
    address: &Address,
    id: &Formula,
    upsert: bool,
    change: &mut Change,
) -> Result<(), String> {
    let (pass, definition) = (subject.pass, subject.resource);
    let lineage = Lineage::of(pass.context.snapshot, pass.module);
    let modules = [pass.module].into_iter().chain(lineage.callers());
    let mut earlier = modules.flat_map(|module| module.blocks("moved").chain(module.blocks("import")));
    let names_it = |to: &Attribute| {
        let to = to.value_text();
        to.rsplit_once(&subject.address).is_some_and(|(_, key)| key.is_empty() || key.starts_with('['))
    };
    if let Some(block) = earlier.find(|block| block.body.attribute("to").is_some_and(names_it)) {
        let place = subject.place(&block.header());
        return Err(format!("the `{}` block at {place} must be applied and deleted first", block.kind()));
    }
    let id = Bindings::new(subject).value(id).ok_or("its import id would come from what is not written")?;
    let region = definition.attribute("region").map_or_else(Code::null, Code::value_of);
    if !region.is_null() && pass.may_be_null(&region) {
        return Err("its import id needs its `region`, which may be null".to_owned());
    }
    let repetition = Repetition::of(definition);
    let import = Import::new(address, Key::of(&repetition), imports::in_its_region(id, definition, region));
    let import = import.for_every(&repetition, "").ok_or("its import id uses `each` or `count` as a whole")?;
    let own = imports::add(subject, &[import], upsert, change)?;
    let blocks = [moved::forgetting(definition)].into_iter().chain(own).filter(|block| !block.is_empty());
    change.edits.insert(0, body::add_top_level(definition.block, &blocks.collect::<Vec<_>>().join("\n\n")));
    change.terraform = change.terraform.max(Some(moved::forgetting_since(pass.context, pass.module)));
    Ok(())
}

/// Changes the type in a written address.
pub fn with_type(address: &Location, from: &str, to: &str) -> Edit {
    let start = address.span.start + address.text().find(from).unwrap_or(0);
    Edit::replace(&address.file, Span::new(start, start + from.len()), to)
}
