//! `bump "provider"`: each constraint on the providers that a pattern names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::constraint::{Rewrite, Wanted, action};
use super::from::FromFilter;
use crate::finding::{Finding, Remedy};
use crate::language::label::Label;
use crate::language::module_step::{ModuleStep, Unmatched};
use crate::language::subject::Pass;
use crate::model::{
    Crossing, Dialect, Module, PACKED_UPGRADES, ProviderRequirement, Snapshot, Version, editions, required_providers,
    short_source,
};
use crate::prose::series;
use crate::rewrite::code::Code;
use crate::rewrite::cursor::Cursor;
use crate::syntax::Attribute;
use crate::text::Location;

/// The providers that HashiCorp publishes. One of these names alone never means a fork.
const HASHICORPS: &str = "ad archive aws awscc azuread azurerm azurestack boundary cloudinit consul dns external google \
    google-beta googleworkspace hcp hcs helm http kubernetes local nomad null random template tfe time tls vault";

const LOCK_FILES: &str = "whether lock files allow the new version; run `terraform init -upgrade` in each root module";

pub struct ProviderBump {
    /// As it was given.
    name: String,
    publisher: Option<Label>,
    kind: Label,
    to: Option<Wanted>,
    from: FromFilter,
    /// For each type that has matched, the sources of it.
    matched: Mutex<BTreeMap<String, BTreeSet<String>>>,
}

/// An entry of `required_providers`, or the `version` of a `provider` block.
struct Mention<'m> {
    /// The module's own name for the provider.
    name: &'m str,
    source: String,
    attribute: &'m Attribute,
    version: Option<Location>,
}

/// Overridden ones too, as an override is often one person's own.
fn mentions(module: &Module) -> Vec<Mention<'_>> {
    let mut mentions = Vec::new();
    for block in module.files_with_requirements().flat_map(|file| file.body().blocks()) {
        match block.kind() {
            "terraform" => {
                mentions.extend(required_providers(block).map(|attribute| {
                    let ProviderRequirement { source, mut written, .. } = ProviderRequirement::of_entry(attribute);
                    Mention { name: attribute.name(), source, attribute, version: written.pop() }
                }));
            }
            "provider" if let Some(attribute) = block.body.attribute("version") => {
                let (name, version) = (block.label(0), Some(Location::new(&attribute.file, attribute.value)));
                mentions.push(Mention {
                    name,
                    source: module.requirements().provider(name).source,
                    attribute,
                    version,
                });
            }
            _ => {}
        }
    }
    mentions
}

fn is_hashicorps(kind: &str) -> bool {
    HASHICORPS.split(' ').any(|known| known == kind)
}

/// Whether its type alone names it, which a fork's does not.
fn goes_by_type(publisher: &str, kind: &str) -> bool {
    publisher == "hashicorp" || !is_hashicorps(kind)
}

/// What each provider of `module` can be called on the command line.
fn names_in(_: &Snapshot, module: &Module) -> Vec<String> {
    let names = |Mention { source, .. }| {
        let (publisher, kind) = source.split_once('/').unwrap_or_default();
        let short = goes_by_type(publisher, kind).then(|| kind.to_owned());
        short.into_iter().chain([source])
    };
    mentions(module).into_iter().flat_map(names).collect()
}

impl ProviderBump {
    pub fn new(name: &str, to: Option<String>, from: Option<String>) -> Result<Self, String> {
        if name.split('/').any(str::is_empty) || name.split('/').count() > 3 {
            return Err(format!(
                "`{name}` is no provider; write its name, such as aws, or its source, such as hashicorp/aws"
            ));
        }
        let source = short_source(name);
        let (publisher, kind) = source.split_once('/').unwrap_or_default();
        Ok(Self {
            name: name.to_owned(),
            publisher: name.contains('/').then(|| Label::glob(publisher)).transpose()?,
            kind: Label::glob(kind)?,
            to: to.map(|to| Wanted::parse(&to, Dialect::Provider)).transpose()?,
            from: FromFilter::new(from),
            matched: Mutex::default(),
        })
    }

    fn matched(&self) -> MutexGuard<'_, BTreeMap<String, BTreeSet<String>>> {
        self.matched.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn matches(&self, source: &str) -> bool {
        let (publisher, kind) = source.split_once('/').unwrap_or_default();
        let is_meant = || match &self.publisher {
            Some(pattern) => pattern.matches(publisher),
            None => goes_by_type(publisher, kind),
        };
        let matches = self.kind.matches(kind) && is_meant();
        if matches {
            self.matched().entry(kind.to_owned()).or_default().insert(source.to_owned());
        }
        matches
    }
}

fn finding(pass: &Pass, mention: &Mention, to: &Wanted, from: &FromFilter) -> Option<Finding> {
    let subject = format!("provider.{}", mention.name);
    if let Some(place) = &mention.version {
        let judge = |rewrite: &mut Rewrite| add_pack_cost(pass, &mention.source, rewrite);
        return to.is_for(place, from).then(|| to.finding(&subject, place.clone(), from, judge))?;
    }
    if !pass.module.requirements().provider(mention.name).written.is_empty() || !from.picks(None, &to.to_string()) {
        return None;
    }
    let (mut rewrite, at, message) = (to.first()?, mention.attribute.location(), "any version is allowed");
    add_pack_cost(pass, &mention.source, &mut rewrite);
    Some(match Cursor::at_value(mention.attribute).and_then(|it| it.set("version", &Code::string(&rewrite.text))) {
        Some(edits) => rewrite.finding(&subject, at, message, edits),
        None => {
            let advice = format!("the entry is not written as an object, so give it `{}` by hand", rewrite.text);
            Finding::new(subject, at, message, Remedy::Manual(advice))
        }
    })
}

/// Makes `rewrite` unsafe if it demands or lets in a major version that a pack upgrades to, ahead of the code.
fn add_pack_cost(pass: &Pass, source: &str, rewrite: &mut Rewrite) {
    let Rewrite { old, new, .. } = &*rewrite;
    let is_crossed = |&(provider, to): &(&'static str, u32)| {
        let floor = Version(to, 0, 0);
        let is_demanded = old.lowest < floor && new.lowest >= floor;
        source.strip_prefix("hashicorp/").is_some_and(|kind| editions(provider).iter().any(|edition| edition == kind))
            && (is_demanded || !old.allows_at_least(floor) && new.allows_at_least(floor))
            && pass.context.start.is_before(&pass.module.dir, &Crossing { provider, from: to - 1, to, floor })
    };
    let packs = PACKED_UPGRADES.into_iter().filter(is_crossed);
    let commands: Vec<_> = packs.map(|(provider, to)| format!("`tfmod apply -c {provider}-{to}`")).collect();
    if !commands.is_empty() {
        let commands = commands.join(", then ");
        rewrite.add_cost(format!(
            "a new major version may reject this code or change its plan; {commands} upgrades the code with it"
        ));
    }
}

impl ModuleStep for ProviderBump {
    fn action(&self) -> String {
        action(&format!("the provider `{}`{}", self.name, self.from.clause()), self.to.as_ref())
    }

    fn words(&self) -> Vec<String> {
        vec![if self.kind.word.is_empty() { "provider".to_owned() } else { self.kind.word.clone() }]
    }

    fn find(&self, pass: &Pass) -> Vec<Finding> {
        let mut mentions = mentions(pass.module);
        mentions.retain(|mention| self.matches(&mention.source));
        let is_edited = |Mention { attribute, .. }: &Mention| {
            !attribute.file.is_json() && !Arc::ptr_eq(&pass.context.start.text(&attribute.file.path), &attribute.file)
        };
        if mentions.iter().any(is_edited) {
            pass.context.leave_unchecked(LOCK_FILES);
        }
        mentions.iter().filter_map(|mention| finding(pass, mention, self.to.as_ref()?, &self.from)).collect()
    }

    fn unmatched(&self) -> Option<Unmatched> {
        let is_official = self.publisher.is_none() && is_hashicorps(&self.kind.text);
        let shown = if is_official { short_source(&self.name) } else { self.name.clone() };
        let message = format!("no module has a requirement for the provider `{shown}`");
        let left_out = self.from.unmatched(&format!("requirement for `{shown}`"));
        left_out.or(self.matched().is_empty().then_some(Unmatched::Name { message, name: shown, names_in }))
    }

    /// Old code names no source, which reads as HashiCorp's, so that is no second publisher.
    fn ambiguity(&self) -> Option<String> {
        self.matched().iter().filter(|_| self.publisher.is_none()).find_map(|(kind, sources)| {
            let others = sources.iter().filter(|source| !source.starts_with("hashicorp/"));
            let others: Vec<_> = others.map(|source| format!("`{source}`")).collect();
            (others.len() > 1).then(|| format!("`{kind}` could be any of {}; name one of them", series(others)))
        })
    }
}
