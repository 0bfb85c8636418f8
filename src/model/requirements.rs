//! Which Terraform and provider versions a module asks for.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use memchr::memmem::Finder;

use super::lock::{Locked, short_source};
use super::provider::required_providers;
use super::{Constraint, Dialect, Module, Terms, Version};
use crate::syntax::{Attribute, Block, File};
use crate::text::Location;

pub struct Requirements {
    pub terraform: Constraint,
    /// Each `required_version` string.
    pub terraform_written: Vec<Location>,
    /// The files, overrides last, for each program that reads others.
    readings: Vec<Vec<Arc<File>>>,
    /// By the module's names for them. They have to be parsed, so that waits until they are asked for.
    providers: OnceLock<BTreeMap<String, ProviderRequirement>>,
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

/// The top-level blocks of one kind, each with whether it is an override.
fn blocks<'f>(
    files: impl IntoIterator<Item = &'f Arc<File>>,
    kind: &'f str,
) -> impl Iterator<Item = (&'f Block, bool)> {
    let all = files.into_iter().flat_map(|file| file.body().blocks().map(|block| (block, file.is_override())));
    all.filter(move |(block, _)| block.key.is(&block.file, kind))
}

fn terraform_in(files: &[Arc<File>]) -> (Constraint, Vec<Location>) {
    static WORD: LazyLock<Finder> = LazyLock::new(|| Finder::new("required_version"));
    let mut written = Vec::new();
    let files = files.iter().filter(|file| WORD.find(&file.source.bytes).is_some());
    for (settings, overrides) in blocks(files, "terraform") {
        if let Some(version) = settings.body.attribute("required_version") {
            if overrides {
                written.clear();
            }
            written.push(Location::new(&version.file, version.value));
        }
    }
    (combined(&written, Dialect::Terraform), written)
}

fn providers_in(files: &[Arc<File>]) -> BTreeMap<String, ProviderRequirement> {
    let files = Vec::from_iter(files.iter().filter(|file| may_require(file)).cloned());
    let mut providers = BTreeMap::<_, ProviderRequirement>::new();
    for (settings, overrides) in blocks(&files, "terraform") {
        for entry in required_providers(settings) {
            let provider = providers.entry(entry.name().to_owned()).or_default();
            if overrides {
                *provider = ProviderRequirement::default();
            }
            provider.add_entry(entry);
        }
    }
    // An override of `required_providers` leaves these in force.
    for (block, _) in blocks(&files, "provider") {
        if let Some(version) = block.body.attribute("version") {
            let written = Location::new(&version.file, version.value);
            providers.entry(block.label(0).to_owned()).or_default().written.push(written);
        }
    }
    providers.values_mut().for_each(|provider| provider.constraint = combined(&provider.written, Dialect::Provider));
    providers
}

/// Widens a demand to what may be in use where another program obeys `other`.
fn widen(constraint: &mut Constraint, written: &mut Vec<Location>, (other, mut more): (Constraint, Vec<Location>)) {
    *constraint = constraint.or(&other);
    more.retain(|place| !written.iter().any(|known| known.file.path == place.file.path && known.span == place.span));
    written.extend(more);
}

impl Requirements {
    pub(super) fn of(module: &Module) -> Self {
        let files = |module: &Module| {
            let mut files = module.files.clone();
            files.sort_by_key(|file| file.is_override());
            files
        };
        let readings = module.readings().map_or_else(|| vec![files(module)], |both| both.iter().map(files).collect());
        let (mut terraform, mut terraform_written) = terraform_in(&readings[0]);
        readings[1..].iter().for_each(|files| widen(&mut terraform, &mut terraform_written, terraform_in(files)));
        let locks = module.lock_file.iter().flat_map(|file| Locked::all_in(file));
        let locked = locks.map(|locked| (locked.source(), locked.version)).collect();
        Self { terraform, terraform_written, readings, providers: OnceLock::new(), locked }
    }

    fn by_name(&self) -> &BTreeMap<String, ProviderRequirement> {
        self.providers.get_or_init(|| {
            let mut providers = providers_in(&self.readings[0]);
            for (name, theirs) in self.readings[1..].iter().flat_map(|files| providers_in(files)) {
                let ours = providers.entry(name).or_insert_with(|| theirs.clone());
                widen(&mut ours.constraint, &mut ours.written, (theirs.constraint, theirs.written));
            }
            providers
        })
    }

    /// What is required of the provider that the module calls `name`.
    pub fn provider(&self, name: &str) -> ProviderRequirement {
        let mut provider = self.by_name().get(name).cloned().unwrap_or_default();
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
        self.by_name().keys().map(|name| self.provider(name))
    }

    /// What the module calls the provider with this `source`. One that is not declared goes by its own name.
    pub fn name_of_source(&self, source: &str) -> Option<String> {
        let declared = self.by_name().keys().map(String::as_str);
        declared.chain(source.rsplit('/').next()).find(|name| self.provider(name).source == source).map(str::to_owned)
    }

    /// Which of HashiCorp's providers the module calls `name`, if it is one: `aws`, or `google-beta`.
    pub fn official<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        match self.by_name().get(name).map(|provider| provider.source.as_str()) {
            None | Some("") => Some(name),
            Some(source) => source.strip_prefix("hashicorp/"),
        }
    }

    /// The module's own names for one of HashiCorp's providers. One that is not declared goes by its own name.
    pub fn names_of(&self, kind: &str) -> Vec<String> {
        let names: Vec<_> = self.by_name().keys().filter(|name| self.official(name) == Some(kind)).cloned().collect();
        if names.is_empty() && !self.by_name().contains_key(kind) { vec![kind.to_owned()] } else { names }
    }

    fn named(&self, kind: &str) -> impl Iterator<Item = &ProviderRequirement> {
        self.by_name().iter().filter(move |(name, _)| self.official(name) == Some(kind)).map(|(_, named)| named)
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
    static WORDS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["required_", "provider"].map(Finder::new));
    let [required, provider] = &*WORDS;
    required.find(&source.bytes).is_some()
        || provider.find_iter(&source.bytes).any(opens_provider) && source.mentions("version")
}

fn combined(written: &[Location], dialect: Dialect) -> Constraint {
    Constraint::all(written.iter().filter_map(|place| Terms::at(place, dialect)).map(|terms| terms.constraint()))
}
