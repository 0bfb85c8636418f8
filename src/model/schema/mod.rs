//! Provider schemas: the bundled extracts, and any that the user supplies.

mod builtin;
mod bundle;
mod combinations;
mod own;
mod packed;
#[cfg(feature = "internals")]
mod packing;
mod provider_json;
mod shape;
mod target;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use bundle::{Bundled, bundled};
pub(crate) use combinations::{Combination, Demand};
pub(crate) use own::{ANY_NAME, is_meta_argument, own_block};
#[cfg(feature = "internals")]
pub use packing::pack;
pub use provider_json::{ProviderTypes, read_provider_json};
pub use shape::{Field, Object, Shape};
pub use target::Target;

use super::{Constraint, Module, ProviderRequirement, Resource, Version};
use crate::text::{Problem, SourceFile};

/// The schemas given with `--schema`, which come before the bundled ones.
#[derive(Clone, Default)]
pub struct Schemas {
    supplied: BTreeMap<String, ProviderTypes>,
    /// By module: what the providers of each root that loads it gave, the newest first.
    installed: HashMap<PathBuf, Vec<Arc<Installed>>>,
}

/// The schema that a provider gave for itself.
pub struct Installed {
    pub source: String,
    pub version: Version,
    pub types: ProviderTypes,
}

/// One type in one version of its provider.
#[derive(Clone)]
pub struct TypeSchema {
    pub root: Arc<Object>,
    /// Such as `aws 6.46.0`.
    pub origin: String,
    /// The provider in use may have names that this schema lacks.
    pub may_lag: bool,
}

/// How a schema names a block's type: `aws_instance`, `data.aws_ami`, `provider`.
pub fn type_key(kind: &str, type_name: &str) -> String {
    match kind {
        "resource" => type_name.to_owned(),
        "provider" => kind.to_owned(),
        _ => format!("{kind}.{type_name}"),
    }
}

impl Schemas {
    /// Adds the output of `terraform providers schema -json`.
    pub fn add(&mut self, file: &SourceFile) -> Result<(), Problem> {
        self.supplied.extend(read_provider_json(file)?);
        Ok(())
    }

    /// Adds the providers of a root that loads the module in `dir`.
    pub(crate) fn add_installed(&mut self, dir: &Path, providers: &[Arc<Installed>]) {
        let known = self.installed.entry(dir.to_owned()).or_default();
        known.extend_from_slice(providers);
        known.sort_by(|a, b| (&a.source, b.version).cmp(&(&b.source, a.version)));
        known.dedup_by(|a, b| (&a.source, a.version) == (&b.source, b.version));
    }

    /// The schemas that may describe `resource`: first the one that `terraform init` would use, then those of other
    /// allowed versions. Each is loaded only when the iterator reaches it.
    pub fn candidates(&self, module: &Module, resource: &Resource) -> impl Iterator<Item = TypeSchema> + use<> {
        let provider = module.requirements().provider(&resource.provider_name());
        let key = type_key(resource.block.kind(), resource.type_name());
        let exact = self.supplied_type(&provider.source, &key).or_else(|| builtin::load(&provider.source, &key));
        let exact = exact.map_or_else(|| self.installed_types(module, &provider, &key), |exact| vec![exact]);
        let versions = if exact.is_empty() { bundled_versions(&provider) } else { Vec::new() };
        exact.into_iter().chain(versions.into_iter().filter_map(move |(bundle, may_lag)| {
            Some(TypeSchema { root: bundle.load(&key)?, origin: bundle.to_string(), may_lag })
        }))
    }

    /// A version that the module's constraint has left behind, as in an upgrade, is no longer the one in force.
    fn installed_types(&self, module: &Module, provider: &ProviderRequirement, key: &str) -> Vec<TypeSchema> {
        let installed = self.installed.get(&module.dir).into_iter().flatten();
        let in_force = installed.filter(|it| it.source == provider.source && provider.constraint.allows(it.version));
        let schema = |it: &Arc<Installed>| {
            let origin = format!("{} {}", it.source, it.version);
            Some(TypeSchema { root: it.types.get(key)?.clone(), origin, may_lag: false })
        };
        in_force.filter_map(schema).collect()
    }

    fn supplied_type(&self, source: &str, key: &str) -> Option<TypeSchema> {
        // A module that names no source gets `hashicorp/`, even if its caller passes it another provider.
        let kind = source.strip_prefix("hashicorp").filter(|kind| kind.starts_with('/'));
        let by_kind = || self.supplied.iter().find(|(name, _)| kind.is_some_and(|kind| name.ends_with(kind)));
        let (origin, types) = self.supplied.get_key_value(source).or_else(by_kind)?;
        Some(TypeSchema { root: types.get(key)?.clone(), origin: origin.clone(), may_lag: false })
    }
}

/// The rules among the arguments of `resource`, in the bundled release that stands for its provider. With them come
/// that release, and whether the provider in use may be newer.
pub(crate) fn combinations_of(
    module: &Module,
    resource: &Resource,
) -> Option<(Vec<Combination<'static>>, &'static Bundled, bool)> {
    let provider = module.requirements().provider(&resource.provider_name());
    let key = type_key(resource.block.kind(), resource.type_name());
    let (bundle, may_lag) = bundled_versions(&provider).into_iter().find(|(bundle, _)| bundle.load(&key).is_some())?;
    Some((bundle.combinations(&key), bundle, may_lag))
}

/// The bundled versions that stand for what `provider` allows, the likeliest first, each with whether it may lag.
fn bundled_versions(provider: &ProviderRequirement) -> Vec<(&'static Bundled, bool)> {
    let Some(name) = provider.source.strip_prefix("hashicorp/") else { return Vec::new() };
    let stable_name = name.strip_suffix("-beta");
    let (previews, all): (Vec<_>, Vec<_>) = bundled()
        .iter()
        .filter(|bundle| bundle.provider == stable_name.unwrap_or(name))
        .partition(|bundle| bundle.is_preview);
    let in_use = provider.in_use();
    let is_allowed = |bundle: &&Bundled| {
        let is_newest = all.last().is_some_and(|newest| newest.version == bundle.version);
        in_use.overlaps(Constraint::major(bundle.version.0)) || is_newest && in_use.lowest > bundle.version
    };
    let may_lag = |bundle: &Bundled| stable_name.is_some() || in_use.lowest > bundle.version;
    let mut versions: Vec<_> =
        all.iter().copied().rev().filter(is_allowed).map(|bundle| (bundle, may_lag(bundle))).collect();
    // What a major version gained after its bundled release is mostly still there in the next one.
    if let Some(&(first, _)) = versions.first().filter(|(first, _)| in_use.allows_above(first.version)) {
        versions.extend(all.iter().find(|next| next.version > first.version).map(|&next| (next, may_lag(first))));
    }
    // A preview stands only for a module that has left every bundled release behind.
    let previews = previews.into_iter().filter(|preview| in_use.lowest >= preview.version);
    previews.map(|preview| (preview, true)).chain(versions).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(source: &str, constraint: &str, locked: Option<Version>) -> Vec<(u32, bool)> {
        let constraint = Constraint::parse(constraint).unwrap();
        let provider = ProviderRequirement { source: source.into(), constraint, written: Vec::new(), locked };
        bundled_versions(&provider).iter().map(|(bundle, may_lag)| (bundle.version.0, *may_lag)).collect()
    }

    #[test]
    fn the_lock_decides_and_else_the_newest_allowed_version() {
        assert_eq!(chosen("hashicorp/aws", ">= 4", None), [(6, false), (5, false), (4, false)]);
        assert_eq!(chosen("hashicorp/aws", ">= 4", Some(Version(5, 31, 0))), [(5, false)]);
        assert_eq!(chosen("hashicorp/aws", ">= 4", Some(Version(7, 1, 0))), [(6, true)]);
        assert_eq!(chosen("hashicorp/azurerm", "~> 3.0", None), [(3, false), (4, false)]);
        assert_eq!(chosen("hashicorp/aws", "~> 1.60", None), []);
        assert_eq!(chosen("someone/aws", ">= 4", None), []);
    }

    #[test]
    fn a_preview_is_used_only_where_no_release_is_allowed() {
        assert_eq!(chosen("hashicorp/azurerm", ">= 4", None), [(4, false)]);
        assert_eq!(chosen("hashicorp/azurerm", "~> 5.0", None), [(5, true), (4, true)]);
    }
}
