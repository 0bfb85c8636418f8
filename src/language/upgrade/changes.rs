//! How one type differs between an upgrade's two schemas. Most definitions touch none of it, and need no comparing.

use std::collections::{BTreeSet, HashMap};
use std::mem::discriminant;
use std::sync::{Arc, LazyLock, RwLock};

use memchr::memmem::Finder;

use crate::language::step::Upgrade;
use crate::model::Version;
use crate::model::schema::{Field, Object, Shape};

pub struct Changes {
    pub old: Option<Arc<Object>>,
    /// With no schema of the new version this is the old type again, which shows what that deprecates.
    pub new: Option<Arc<Object>>,
    /// The names, at any depth, that a comparison could remark on.
    pub names: Vec<Finder<'static>>,
    /// There may be something to say of a definition that has none of those.
    pub concerns_all: bool,
    /// The paths that became sensitive.
    pub secrets: Vec<Vec<String>>,
}

impl Changes {
    /// Those of the type with this [`type_key`](crate::model::schema::type_key).
    pub fn of(upgrade: &Upgrade, key: &str) -> Arc<Self> {
        type Cache = HashMap<(&'static str, Version, Version, String), Arc<Changes>>;
        static KNOWN: LazyLock<RwLock<Cache>> = LazyLock::new(RwLock::default);
        let entry = (upgrade.to.provider, upgrade.from.version, upgrade.to.version, key.to_owned());
        if let Some(known) = KNOWN.read().ok().and_then(|known| known.get(&entry).cloned()) {
            return known;
        }
        let (old, new) = (upgrade.from.load(key), upgrade.to.schema.unwrap_or(upgrade.from).load(key));
        let mut search = Search::default();
        let secrets = new.as_deref().map(|new| search.compare(old.as_deref(), new)).unwrap_or_default();
        let concerns_all = old.as_deref().is_some_and(|old| new.as_deref().is_none_or(|new| minds_absence(old, new)));
        let names = search.names.iter().map(|name| Finder::new(name).into_owned()).collect();
        let changes = Arc::new(Self { old, new, names, concerns_all, secrets });
        KNOWN.write().into_iter().for_each(|mut known| _ = known.insert(entry.clone(), changes.clone()));
        changes
    }
}

#[derive(Default)]
struct Search<'s> {
    names: BTreeSet<&'s str>,
    /// A block that is repeated throughout a type is one object in memory, and is compared once.
    compared: HashMap<(Option<*const Object>, *const Object), Vec<Vec<String>>>,
}

impl<'s> Search<'s> {
    /// Gives the paths in `new` that became sensitive.
    fn compare(&mut self, old: Option<&'s Object>, new: &'s Object) -> Vec<Vec<String>> {
        let pair = (old.map(std::ptr::from_ref), std::ptr::from_ref(new));
        if let Some(secrets) = self.compared.get(&pair) {
            return secrets.clone();
        }
        let mut secrets = Vec::new();
        self.names.extend(old.iter().flat_map(|old| old.names()).filter(|name| new.field(name).is_none()));
        for field in &new.fields {
            let before = old.and_then(|old| old.field(&field.name));
            if field.deprecated || before.is_some_and(|before| differs(before, field)) {
                self.names.insert(&field.name);
            }
            if field.sensitive && old.is_some() && !before.is_some_and(|before| before.sensitive) {
                secrets.push(vec![field.name.clone()]);
            }
            if let Some(inner) = inside(field) {
                let paths = self.compare(before.and_then(inside), inner).into_iter().filter(|_| !field.sensitive);
                secrets.extend(paths.map(|path| [vec![field.name.clone()], path].concat()));
            }
        }
        self.compared.insert(pair, secrets.clone());
        secrets
    }
}

pub fn inside(field: &Field) -> Option<&Object> {
    field.shape.object().map(|object| &**object)
}

fn differs(old: &Field, new: &Field) -> bool {
    let form = |field: &Field| (field.read_only, field.required, field.is_block, field.at_most_one);
    form(old) != form(new)
        || !is_same_type(&old.shape, &new.shape)
        || inside(old).zip(inside(new)).is_some_and(|(old, new)| minds_absence(old, new))
}

/// Whether they are alike, but for the fields of objects.
pub fn is_same_type(old: &Shape, new: &Shape) -> bool {
    discriminant(old) == discriminant(new)
        && old.element().zip(new.element()).is_none_or(|(old, new)| is_same_type(old, new))
}

fn minds_absence(old: &Object, new: &Object) -> bool {
    new.fields.iter().any(|field| is_newly_required(old, field) || is_no_longer_computed(old, field))
}

pub fn is_newly_required(old: &Object, field: &Field) -> bool {
    field.required && !old.field(&field.name).is_some_and(|before| before.required)
}

/// Whether the provider kept what it found for an argument that is not written, and now does not.
pub fn is_no_longer_computed(old: &Object, field: &Field) -> bool {
    !(field.computed || field.required || field.is_block)
        && old.field(&field.name).is_some_and(|before| before.computed && !before.read_only)
}
