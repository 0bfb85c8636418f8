//! The major version of a provider that an upgrade leads to.

use std::fmt;
use std::sync::Arc;

use super::{Bundled, Object};
use crate::model::Version;

#[derive(Clone, Copy)]
pub struct Target {
    pub provider: &'static str,
    /// The bundled release, or else the major version's first.
    pub version: Version,
    pub schema: Option<&'static Bundled>,
}

impl Target {
    pub fn new(provider: &'static str, major: u32) -> Self {
        let schema = Bundled::of_major(provider, major);
        Self { provider, version: schema.map_or(Version(major, 0, 0), |schema| schema.version), schema }
    }

    /// The type with this [`type_key`](super::type_key), if there is a schema and it has the type.
    pub fn load(&self, key: &str) -> Option<Arc<Object>> {
        self.schema?.load(key)
    }

    /// The provider may have names that [`load`](Self::load) does not show.
    pub fn may_lag(&self) -> bool {
        self.schema.is_none_or(|schema| schema.is_preview)
    }
}

/// What a finding from its schema is about, such as `aws 6`.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.schema.filter(|schema| schema.is_preview) {
            Some(preview) => preview.fmt(f),
            None => write!(f, "{} {}", self.provider, self.version.0),
        }
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        (self.provider, self.version) == (other.provider, other.version)
    }
}
