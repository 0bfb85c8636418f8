//! Which Terraform and provider versions a module asks for.

use std::collections::BTreeMap;

use super::lock::{Locked, short_source};
use super::provider::required_providers;
use super::{Constraint, Dialect, Module, Terms, Version};
use crate::syntax::{Attribute, Block, File};
use crate::text::Location;

#[derive(Debug, Default)]
pub struct Requirements {
    pub terraform: Constraint,
    /// Each `required_version` string.
    pub terraform_written: Vec<Location>,
    providers: BTreeMap<String, ProviderRequirement>,
    /// By `namespace/type`.
    locked: BTreeMap<String, Version>,
}

#[derive(Clone, Debug, Default)]
pub struct ProviderRequirement {
    /// `namespace/type`, in lower case.
    pub source: String,
    pub constraint: Constraint,
    /// Each constraint string.
    pub written: Vec<Location>,
    pub locked: Option<Version>,
}

impl ProviderRequirement {
    /// The versions that may be in use.
    pub fn in_use(&self) -> Constraint {
        self.locked.map_or_else(|| self.constraint.clone(), Constraint::exactly)
    }
}

impl Requirements {
    pub(super) fn of(module: &Module) -> Self {
        if let Some([terraform, opentofu]) = module.readings() {
            return Self::of(&terraform).or(Self::of(&opentofu));
        }
        let mut requirements = Self::default();
        let mut files: Vec<_> = module.files_with_requirements().collect();
        files.sort_by_key(|file| file.is_override());
        let blocks = |kind: &'static str| {
            let all = files.iter().flat_map(|file| file.body().blocks().map(|block| (block, file.is_override())));
            all.filter(move |(block, _)| block.kind() == kind)
        };
        for (settings, overrides) in blocks("terraform") {
            requirements.add_settings(settings, overrides);
        }
        // An override of `required_providers` leaves these in force.
        for (block, _) in blocks("provider") {
            if let Some(version) = block.body.attribute("version") {
                let written = Location::new(&version.file, version.value);
                requirements.providers.entry(block.label(0).to_owned()).or_default().written.push(written);
            }
        }
        requirements.terraform = combined(&requirements.terraform_written, Dialect::Terraform);
        requirements
            .providers
            .values_mut()
            .for_each(|provider| provider.constraint = combined(&provider.written, Dialect::Provider));

        let locks = module.lock_file.iter().flat_map(|file| Locked::all_in(file));
        requirements.locked = locks.map(|locked| (locked.source(), locked.version)).collect();
        requirements
    }

    /// What may be in use where one program obeys these and another `other`.
    fn or(mut self, other: Self) -> Self {
        let add = |written: &mut Vec<Location>, more: Vec<Location>| {
            let is_new = |place: &Location| {
                !written.iter().any(|known| known.file.path == place.file.path && known.span == place.span)
            };
            let more: Vec<_> = more.into_iter().filter(is_new).collect();
            written.extend(more);
        };
        self.terraform = self.terraform.or(&other.terraform);
        add(&mut self.terraform_written, other.terraform_written);
        for (name, theirs) in other.providers {
            let ours = self.providers.entry(name).or_insert_with(|| theirs.clone());
            ours.constraint = ours.constraint.or(&theirs.constraint);
            add(&mut ours.written, theirs.written);
        }
        self
    }

    fn add_settings(&mut self, settings: &Block, overrides: bool) {
        if let Some(version) = settings.body.attribute("required_version") {
            if overrides {
                self.terraform_written.clear();
            }
            self.terraform_written.push(Location::new(&version.file, version.value));
        }
        for entry in required_providers(settings) {
            let provider = self.providers.entry(entry.name().to_owned()).or_default();
            if overrides {
                *provider = ProviderRequirement::default();
            }
            provider.add_entry(entry);
        }
    }

    /// What is required of the provider that the module calls `name`.
    pub fn provider(&self, name: &str) -> ProviderRequirement {
        let mut provider = self.providers.get(name).cloned().unwrap_or_default();
        if provider.source.is_empty() {
            provider.source = short_source(name);
        }
        // A lock that the constraint has left behind is replaced by the next `init -upgrade`.
        let current = |locked: &Version| provider.constraint.allows(*locked);
        provider.locked = self.locked.get(&provider.source).copied().filter(current);
        provider
    }

    /// Each provider that the module names in a requirement.
    pub fn providers(&self) -> impl Iterator<Item = ProviderRequirement> {
        self.providers.keys().map(|name| self.provider(name))
    }

    /// Which of HashiCorp's providers the module calls `name`, if it is one: `aws`, or `google-beta`.
    pub fn official<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        match self.providers.get(name).map(|provider| provider.source.as_str()) {
            None | Some("") => Some(name),
            Some(source) => source.strip_prefix("hashicorp/"),
        }
    }

    /// The module's own names for one of HashiCorp's providers. One that is not declared goes by its own name.
    pub fn names_of(&self, kind: &str) -> Vec<String> {
        let names: Vec<_> = self.providers.keys().filter(|name| self.official(name) == Some(kind)).cloned().collect();
        if names.is_empty() && !self.providers.contains_key(kind) { vec![kind.to_owned()] } else { names }
    }

    fn named(&self, kind: &str) -> impl Iterator<Item = &ProviderRequirement> {
        self.providers.iter().filter(move |(name, _)| self.official(name) == Some(kind)).map(|(_, named)| named)
    }

    /// What the module demands of one of HashiCorp's providers, under any name.
    pub fn demand(&self, kind: &str) -> Constraint {
        Constraint::all(self.named(kind).map(|named| named.constraint.clone()))
    }

    /// Each constraint string on any of the [editions] of `provider`.
    pub fn written_for(&self, provider: &str) -> Vec<&Location> {
        let kinds = editions(provider);
        kinds.iter().flat_map(|kind| self.named(kind)).flat_map(|named| &named.written).collect()
    }

    /// The version of one of HashiCorp's providers in the lock file, whatever the constraint says.
    pub fn locked(&self, kind: &str) -> Option<Version> {
        self.locked.get(&format!("hashicorp/{kind}")).copied()
    }

    /// Whether the module rules out every Terraform that reads 0.12's syntax.
    pub fn needs_legacy_syntax(&self) -> bool {
        self.terraform.lowest < Version(0, 12, 0) && !self.terraform.allows_at_least(Version(0, 12, 0))
    }
}

impl ProviderRequirement {
    /// What one entry of `required_providers` names and writes, whether or not it is overridden.
    pub(crate) fn of_entry(entry: &Attribute) -> Self {
        let mut provider = Self { source: short_source(entry.name()), ..Self::default() };
        provider.add_entry(entry);
        provider
    }

    fn add_entry(&mut self, entry: &Attribute) {
        let Ok(value) = entry.expr() else { return };
        if let Some(source) = value.field("source").and_then(|source| source.as_str()) {
            self.source = short_source(source);
        }
        let version = value.field("version").or(value.as_str().map(|_| value));
        self.written.extend(version.map(|version| Location::new(&entry.file, version.span)));
    }
}

/// `provider` and its beta. They have the same releases, and a module may be on a different one of each.
pub(crate) fn editions(provider: &str) -> [String; 2] {
    [provider.to_owned(), format!("{provider}-beta")]
}

/// A quick test that spares outlining most files.
pub(super) fn may_require(file: &File) -> bool {
    let source = &file.source;
    let opens_provider = |at: usize| {
        source.bytes[at + "provider".len()..].trim_ascii_start().starts_with(b"\"") || source.starts_line(at)
    };
    source.mentions("required_")
        || source.mentions("version") && memchr::memmem::find_iter(&source.bytes, "provider").any(opens_provider)
}

fn combined(written: &[Location], dialect: Dialect) -> Constraint {
    Constraint::all(written.iter().filter_map(|place| Terms::at(place, dialect)).map(|terms| terms.constraint()))
}
