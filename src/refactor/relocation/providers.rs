//! Gives moving blocks the provider configurations that they had, and their new module the requirements for those.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use super::Refusal;
use super::border::{Border, Direction, Sides};
use super::draft::{self, Draft};
use crate::model::{
    Declaration, Module, ProviderConfig, ProviderMention, ProviderRole, Resource, Version, configures_provider,
    passed_providers, required_providers,
};
use crate::rewrite::body::{self, ItemKind};
use crate::rewrite::code::{Code, unused_name};
use crate::rewrite::cursor::Cursor;
use crate::rewrite::{layout, placement};
use crate::syntax::{Attribute, quote};
use crate::text::Edit;

#[derive(Default)]
pub struct Providers {
    /// What the call passes besides what it did, by the child's name for it and by the parent's.
    passed: Vec<[ProviderConfig; 2]>,
    /// The fields of each entry that `required_providers` needs in the destination.
    required: BTreeMap<String, Vec<(String, String)>>,
}

/// How the moving blocks use a configuration.
struct Use {
    /// They use no other of that provider.
    is_only_one: bool,
    /// A call names it in `providers`, which Terraform does not allow for one that is inherited.
    is_passed_on: bool,
}

fn entry<'m>(module: &'m Module, name: &str) -> Option<&'m Attribute> {
    module.blocks("terraform").flat_map(required_providers).find(|entry| entry.name() == name)
}

fn configures(module: &Module, config: &ProviderConfig) -> bool {
    module
        .blocks("provider")
        .any(|block| configures_provider(block) && ProviderConfig::of(block).as_ref() == Some(config))
}

fn default_of(name: &str) -> ProviderConfig {
    ProviderConfig { name: name.to_owned(), alias: None }
}

impl Providers {
    /// `edits` gain those to `cargo`.
    pub fn of(draft: &Draft, sides: &Sides, cargo: &[Declaration], edits: &mut Vec<Edit>) -> Result<Self, Refusal> {
        let blocks = || cargo.iter().filter(|it| it.local.is_none()).map(|it| it.block);
        let mentions: Vec<_> = blocks().flat_map(ProviderMention::in_block).filter(|it| it.is_use()).collect();
        if let Some(keyed) = mentions.iter().find(|it| it.at.text().contains('[')) {
            return Err(format!(
                "{} picks one instance of a provider, which cannot be passed on; move it by hand",
                draft.place(&keyed.at)
            ));
        }
        let mut used: Vec<_> =
            blocks().filter(|it| it.kind() != "module").map(|it| Resource::new(it).provider()).collect();
        used.extend(mentions.iter().map(|it| it.config.clone()));
        used.retain(|config| config.name != "terraform");
        let (mut providers, mut new_names) = (Self::default(), BTreeMap::new());
        for config in &used {
            if let Entry::Vacant(entry) = new_names.entry(config.to_string()) {
                let is_only_one = used.iter().all(|it| it.name != config.name || it == config)
                    && blocks().all(|it| it.kind() != "module");
                let is_passed_on = mentions.iter().any(|it| it.role == ProviderRole::Passed && it.config == *config);
                let new = match sides.direction {
                    Direction::Down => providers.in_child(sides, config, Use { is_only_one, is_passed_on }),
                    Direction::Up => in_parent(sides, config)?,
                };
                let must_declare = providers.passed.iter().any(|[theirs, _]| theirs.name == new.name);
                providers.require(sides, &config.name, &new.name, must_declare);
                entry.insert(new);
            }
        }
        for declaration in cargo {
            let text = declaration.block.file.text(declaration.span());
            let callers = text.split("provider::").skip(1).filter_map(|rest| Some(rest.split_once("::")?.0));
            callers.for_each(|name| providers.require(sides, name, name, true));
        }
        for block in blocks() {
            let new = |config: &ProviderConfig| new_names.get(&config.to_string()).filter(|new| *new != config);
            let passed = ProviderMention::in_block(block).into_iter().filter(|it| it.role == ProviderRole::Passed);
            edits.extend(
                passed.filter_map(|it| Some(Edit::replace(&it.at.file, it.at.span, new(&it.config)?.to_string()))),
            );
            let Some(config) = new(&Resource::new(block).provider()).filter(|_| block.kind() != "module") else {
                continue;
            };
            edits.extend(match block.body.attribute("provider") {
                Some(chosen) if Some(&*config.to_string()) == block.label(0).split('_').next() => {
                    body::remove(block, [chosen.span()])
                }
                Some(chosen) => vec![Edit::replace(&chosen.file, chosen.value, config.to_string())],
                None => placement::add(block, true, "provider", &format!("provider = {config}"), ItemKind::Argument),
            });
        }
        providers.keep_defaults(draft, sides, &used);
        Ok(providers)
    }

    /// The child's name for the parent's `config`.
    fn in_child(&mut self, sides: &Sides, config: &ProviderConfig, usage: Use) -> ProviderConfig {
        let passed = passed_providers(&sides.call);
        if let Some([theirs, _]) = passed.iter().find(|[_, ours]| ours == config) {
            return theirs.clone();
        }
        let source = sides.parent.requirements().provider(&config.name).source;
        let own_name = entry(sides.child, &config.name).is_none() && entry(sides.parent, &config.name).is_some();
        let name =
            sides.child.requirements().name_of_source(&source).filter(|_| !own_name).unwrap_or(config.name.clone());
        let default = default_of(&name);
        let is_inherited = !configures(sides.child, &default) && passed.iter().all(|[theirs, _]| *theirs != default);
        if is_inherited && config.alias.is_none() {
            self.passed.extend(usage.is_passed_on.then(|| [default.clone(), config.clone()]));
            return default;
        }
        let aliased = |alias: &str| ProviderConfig { name: name.clone(), alias: Some(alias.to_owned()) };
        let is_taken = |alias: &str| {
            let known = sides.child.provider_mentions().into_iter().map(|it| it.config);
            known.chain(self.passed.iter().map(|[theirs, _]| theirs.clone())).any(|it| it == aliased(alias))
        };
        let new = match is_inherited && usage.is_only_one && sides.blocks_of_child().is_empty() {
            true => default,
            false => aliased(&unused_name(config.alias.as_deref().unwrap_or("parent"), is_taken)),
        };
        self.passed.push([new.clone(), config.clone()]);
        new
    }

    /// A call with `providers` is documented to inherit none, so it names the default ones that its module uses.
    fn keep_defaults(&mut self, draft: &Draft, sides: &Sides, used: &[ProviderConfig]) {
        if sides.direction == Direction::Up || self.passed.is_empty() && sides.call.attribute("providers").is_none() {
            return;
        }
        let own = ["resource", "data"].iter().flat_map(|kind| sides.child.definitions(kind)).map(|it| it.provider());
        for config in used.iter().cloned().chain(own).filter(|it| it.alias.is_none() && !configures(sides.child, it)) {
            let is_passed =
                passed_providers(&sides.call).iter().chain(&self.passed).any(|[theirs, _]| *theirs == config);
            let can_be_passed = (entry(sides.parent, &config.name).is_some() || configures(sides.parent, &config))
                && !draft.snapshot.only_inherits(sides.parent, &config);
            let [ours, theirs] =
                [sides.parent, sides.child].map(|module| module.requirements().provider(&config.name).source);
            if !is_passed && can_be_passed && (ours == theirs || self.required.contains_key(&config.name)) {
                self.require(sides, &config.name, &config.name, true);
                self.passed.insert(0, [config.clone(), config]);
            }
        }
    }

    /// Notes that the destination needs, as `new`, the provider that the source calls `name`.
    fn require(&mut self, sides: &Sides, name: &str, new: &str, must_declare: bool) {
        let (written, requirement) = (entry(sides.source(), name), sides.source().requirements().provider(name));
        // Terragrunt may generate a root's list, and a second one would be an error.
        let is_wanted = match sides.direction {
            Direction::Down => written.is_some(),
            Direction::Up => requirement.source != sides.parent.requirements().provider(new).source,
        };
        if entry(sides.destination(), new).is_none() && (is_wanted || must_declare) {
            let source =
                written.and_then(|it| it.expr().ok()?.field("source")?.as_str()).unwrap_or(&requirement.source);
            let lowest = Some(requirement.constraint.lowest).filter(|lowest| *lowest != Version::default());
            let version = lowest.map(|lowest| ("version".to_owned(), quote(&format!(">= {lowest}"))));
            self.required
                .insert(new.to_owned(), [("source".to_owned(), quote(source))].into_iter().chain(version).collect());
        }
    }

    pub fn write(self, draft: &mut Draft, border: &Border) -> Result<(), Refusal> {
        let dir = if border.direction == Direction::Down { &border.child } else { &border.parent };
        declare(draft, dir, &self.required)?;
        for [theirs, ours] in &self.passed {
            let snapshot = draft.snapshot.clone();
            let sides = border.sides(draft.context(&snapshot))?;
            let by_hand =
                || format!("`{theirs}` cannot be added to the providers of `{}`; do that by hand first", border.call);
            let mut pairs = passed_providers(&sides.call);
            pairs.push([theirs.clone(), ours.clone()]);
            let pairs: Vec<_> = pairs.iter().map(|[theirs, ours]| (theirs.to_string(), ours.to_string())).collect();
            let map =
                |header| layout::block(header, &layout::arguments(&pairs), layout::indent_unit(&sides.call.block.file));
            let mut edits = match sides.call.attribute("providers") {
                Some(old) => body::replace(sides.call.block, old.span(), &map("providers =")),
                None => placement::add(sides.call.block, true, "providers", &map("providers ="), ItemKind::Argument),
            };
            if theirs.alias.is_some() {
                let fields = entry(sides.child, &theirs.name).and_then(Cursor::at_value).ok_or_else(by_hand)?;
                let known = fields.get("configuration_aliases").map(Cursor::elements).unwrap_or_default();
                let all = known.into_iter().filter_map(Cursor::code).chain([Code::written(theirs.to_string())]);
                edits.extend(
                    fields.set("configuration_aliases", &Code::tuple(Vec::from_iter(all))).ok_or_else(by_hand)?,
                );
            }
            draft.apply(edits)?;
        }
        Ok(())
    }
}

/// The parent's name for the child's `config`.
fn in_parent(sides: &Sides, config: &ProviderConfig) -> Result<ProviderConfig, Refusal> {
    let call = sides.call.address();
    if configures(sides.child, config) {
        return Err(format!(
            "the module of `{call}` configures `{config}` itself, and its caller cannot use that; pass it in with `providers` first"
        ));
    }
    let source = sides.child.requirements().provider(&config.name).source;
    let inherited = || default_of(&sides.parent.requirements().name_of_source(&source).unwrap_or(config.name.clone()));
    let passed = passed_providers(&sides.call).into_iter().find(|[theirs, _]| theirs == config);
    Ok(passed.map_or_else(inherited, |[_, ours]| ours))
}

/// Adds `entries` to the `required_providers` of the module in `dir`.
fn declare(draft: &mut Draft, dir: &Path, entries: &BTreeMap<String, Vec<(String, String)>>) -> Result<(), Refusal> {
    let snapshot = draft.snapshot.clone();
    let settings: Vec<_> = draft::module(&snapshot, dir)?.blocks("terraform").collect();
    let unit = settings.first().map_or("  ", |block| layout::indent_unit(&block.file));
    let entry =
        |(name, fields): (&String, &Vec<_>)| layout::block(&format!("{name} ="), &layout::arguments(fields), unit);
    let code = Vec::from_iter(entries.iter().map(entry)).join("\n");
    let list = layout::block("required_providers", &code, unit);
    match (settings.iter().find_map(|block| block.body.block("required_providers")), settings.first()) {
        _ if entries.is_empty() => Ok(()),
        (Some(list), _) => draft.apply(body::add_attribute(list, &code)),
        (None, Some(block)) => draft.apply(body::add_block(block, &list)),
        (None, None) => draft.append(dir, "terraform", &layout::block("terraform", &list, unit)),
    }
}
