//! How many there are of a resource that is split off another, and the `import` that matches.

use crate::model::Resource;
use crate::rewrite::code::{Code, For, unused_name};
use crate::rewrite::layout;

pub enum Repetition {
    One,
    /// OpenTofu's `enabled`, in `lifecycle`.
    Enabled(Code),
    Count(Code),
    ForEach(Code),
}

impl Repetition {
    pub fn of(resource: &Resource) -> Self {
        let own = |name| resource.attribute(name).map(Code::value_of);
        let enabled = || {
            let lifecycle = resource.block.body.block("lifecycle")?;
            lifecycle.body.attribute("enabled").map(|enabled| Self::Enabled(Code::value_of(enabled)))
        };
        own("count")
            .map(Self::Count)
            .or_else(|| own("for_each").map(Self::ForEach))
            .or_else(enabled)
            .unwrap_or(Self::One)
    }

    /// The instance of the resource at `address`, which is repeated like this, that matches the current one.
    pub fn instance(&self, address: &str) -> Code {
        match self {
            Self::One | Self::Enabled(_) => Code::written(address),
            Self::Count(_) => Code::written(address).index(Code::written("count.index")),
            Self::ForEach(_) => Code::written(address).index(Code::written("each.key")),
        }
    }

    /// Only the instances for which `condition` holds. `None` if it uses `each` as a whole.
    pub fn only_where(self, condition: Code) -> Option<Self> {
        Some(match self {
            Self::One => Self::Count(one_or_none(condition)),
            // The condition may read what is valid only where the source is enabled, and `&&` may evaluate both sides.
            Self::Enabled(enabled) => Self::Enabled(Code::conditional(enabled, condition, Code::bool(false))),
            Self::Count(count) => Self::Count(Code::conditional(condition, count, Code::number(0))),
            Self::ForEach(collection) => {
                let variable = |field: &str| unused_name(&format!("each_{field}"), |name| condition.reads(name));
                let (key, value) = (variable("key"), variable("value"));
                Self::ForEach(Code::for_each(For {
                    condition: Some(condition.with_fields("each", |field| Code::written(variable(field)))?),
                    key: Some(Code::written(&key)),
                    key_name: Some(key),
                    ..For::new(&value, collection, Code::written(&value))
                }))
            }
        })
    }

    /// The argument that goes first in the resource.
    pub fn argument(&self) -> Option<String> {
        match self {
            Self::One | Self::Enabled(_) => None,
            Self::Count(count) => Some(format!("count = {}", count.text())),
            Self::ForEach(collection) => Some(format!("for_each = {}", collection.text())),
        }
    }

    /// The block that goes last in the resource.
    pub fn lifecycle(&self, unit: &str) -> Option<String> {
        let Self::Enabled(enabled) = self else { return None };
        Some(layout::block("lifecycle", &format!("enabled = {}", enabled.text()), unit))
    }

    /// The `import` of every instance. `None` if `id` uses `count` as a whole.
    pub fn import(&self, address: &str, id: Code, unit: &str) -> Option<String> {
        let (each_key, whole) = (Code::written("each.key"), Code::written(address));
        // OpenTofu imports over a tuple, but not over the list that `range` gives.
        let indexes = |count| Code::for_each(For::new("index", Code::call("range", [count]), Code::written("index")));
        let (for_each, to, id) = match self {
            Self::One => (None, whole, id),
            Self::Enabled(enabled) => (Some(indexes(one_or_none(enabled.clone()))), whole, id),
            Self::Count(count) => (
                Some(indexes(count.clone())),
                whole.index(each_key.clone()),
                id.with_fields("count", |_| each_key.clone())?,
            ),
            Self::ForEach(collection) => (Some(collection.clone()), whole.index(each_key), id),
        };
        let for_each = for_each.map(|collection| format!("for_each = {}\n", collection.text())).unwrap_or_default();
        Some(layout::block("import", &format!("{for_each}to = {}\nid = {}", to.text(), id.text()), unit))
    }
}

fn one_or_none(condition: Code) -> Code {
    Code::conditional(condition, Code::number(1), Code::number(0))
}
