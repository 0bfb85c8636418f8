//! The shapes that need no provider: Terraform's own blocks, and the types that variables declare.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::provider_json::{collection, object, plain_field};
use super::{Field, Object, Shape};
use crate::syntax::{Expr, ExprKind};

/// The name of the field that stands for every name that an object does not list.
pub const ANY_NAME: &str = "*";

/// What Terraform itself takes in a kind of block, such as `variable` or `backend.s3`.
pub fn own_block(key: &str) -> Option<&'static Arc<Object>> {
    static ALL: LazyLock<HashMap<&str, Arc<Object>>> = LazyLock::new(|| {
        let lines = include_str!("own.txt").lines().filter(|line| !line.starts_with('#'));
        let (mut entries, mut key) = (HashMap::<_, Vec<_>>::new(), "");
        for word in lines.flat_map(str::split_whitespace) {
            match word.strip_suffix(':') {
                Some(next) => key = next,
                None => entries.entry(key).or_default().push(word),
            }
        }
        entries.keys().map(|key| (*key, entry(&entries, key))).collect()
    });
    ALL.get(key)
}

/// Whether Terraform itself takes `name` in a kind of block, so that no provider's schema lists it.
pub fn is_meta_argument(kind: &str, name: &str) -> bool {
    own_block(kind).is_some_and(|own| own.field(name).is_some())
}

fn entry(entries: &HashMap<&str, Vec<&str>>, key: &str) -> Arc<Object> {
    object(entries[key].iter().map(|word| {
        let (name, mark) = word.split_at(word.find(['!', '[', '<', '{', '(']).unwrap_or(word.len()));
        let shape = match mark {
            "" | "!" => Shape::Dynamic,
            "[]" => collection("set", Shape::Dynamic),
            "<>" => collection("map", Shape::Dynamic),
            _ => Shape::Object(entry(entries, &mark[1..mark.len() - 1])),
        };
        Field { required: mark == "!", is_block: mark.starts_with('{'), ..plain_field(name, shape) }
    }))
}

impl Shape {
    /// What a variable's `type` says, in 0.11's quotes too.
    pub fn declared(written: &Expr) -> Self {
        match &written.kind {
            ExprKind::Name(name) | ExprKind::String(name) => match name.as_str() {
                "string" => Self::String,
                "number" => Self::Number,
                "bool" => Self::Bool,
                other => collection(other, Self::Dynamic),
            },
            ExprKind::Call { name, args, .. } if let Some(inner) = args.first() => match (name.as_str(), &inner.kind) {
                ("object", ExprKind::Object(fields)) => {
                    Self::Object(object(fields.iter().filter_map(|(key, value)| {
                        let is_optional = matches!(&value.kind, ExprKind::Call { name, .. } if name == "optional");
                        // A default that holds something is lost when a value is given.
                        let computed = is_optional
                            && value.children().get(1).is_some_and(|default| !default.children().is_empty());
                        Some(Field {
                            required: !is_optional,
                            computed,
                            ..plain_field(key.as_str()?, Self::declared(value))
                        })
                    })))
                }
                ("tuple", _) => collection("list", Self::Dynamic),
                (other, _) => collection(other, Self::declared(inner)),
            },
            _ => Self::Dynamic,
        }
    }

    /// A `list`, `set` or `map` of anything.
    pub fn of_any(kind: &str) -> Self {
        collection(kind, Self::Dynamic)
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_))
    }
}

impl Field {
    /// An optional argument.
    pub fn plain(name: &str, shape: Shape) -> Self {
        plain_field(name, shape)
    }
}
