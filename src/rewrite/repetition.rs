//! How many instances a block has, as code.

use crate::model::Resource;
use crate::rewrite::code::{Code, For, unused_name};
use crate::rewrite::layout;
use crate::syntax::ExprKind;

#[derive(Clone)]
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

    /// `count` or `for_each`.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::One | Self::Enabled(_) => None,
            Self::Count(_) => Some("count"),
            Self::ForEach(_) => Some("for_each"),
        }
    }

    /// The value of that argument.
    pub fn value(&self) -> Option<&Code> {
        match self {
            Self::One | Self::Enabled(_) => None,
            Self::Count(value) | Self::ForEach(value) => Some(value),
        }
    }

    /// The key of the current instance.
    pub fn key(&self) -> Option<Code> {
        match self {
            Self::One | Self::Enabled(_) => None,
            Self::Count(_) => Some(Code::written("count.index")),
            Self::ForEach(_) => Some(Code::written("each.key")),
        }
    }

    /// The instance of the resource at `address`, which is repeated like this, that matches the current one.
    pub fn instance(&self, address: &str) -> Code {
        self.key().into_iter().fold(Code::written(address), Code::index)
    }

    /// The condition of a `count` that only switches one instance on and off.
    pub fn switch(&self) -> Option<Code> {
        let Self::Count(count) = self else { return None };
        if count.text() == "1" {
            return Some(Code::bool(true));
        }
        let ExprKind::Conditional(parts) = count.kind()? else { return None };
        match [&parts[1], &parts[2]].map(|arm| count.part(arm).text()).each_ref().map(String::as_str) {
            ["1", "0"] => Some(count.part(&parts[0])),
            ["0", "1"] => Some(count.part(&parts[0]).negated()),
            _ => None,
        }
    }

    /// Only the instances for which `condition` holds. `None` if it uses `each` as a whole.
    pub fn only_where(self, condition: Code) -> Option<Self> {
        Some(match self {
            Self::One => Self::Count(Code::one_or_none(condition)),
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
        Some(format!("{} = {}", self.name()?, self.value()?.text()))
    }

    /// The block that goes last in the resource.
    pub fn lifecycle(&self, unit: &str) -> Option<String> {
        let Self::Enabled(enabled) = self else { return None };
        Some(layout::block("lifecycle", &format!("enabled = {}", enabled.text()), unit))
    }
}
