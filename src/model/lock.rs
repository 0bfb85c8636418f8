//! The providers in a `.terraform.lock.hcl`.

use super::Version;
use crate::syntax::{Block, File};

pub struct Locked<'f> {
    pub block: &'f Block,
    pub version: Version,
}

impl<'f> Locked<'f> {
    pub fn all_in(lock: &'f File) -> impl Iterator<Item = Self> {
        let version = |block: &Block| Version::parse(&block.body.attribute("version")?.string()?);
        lock.body().blocks().filter_map(move |block| Some(Self { block, version: version(block)? }))
    }

    /// With its registry's host.
    pub fn address(&self) -> &'f str {
        self.block.label(0)
    }

    pub fn source(&self) -> String {
        short_source(self.address())
    }
}

/// `namespace/type` of a provider address, whatever its host.
pub fn short_source(address: &str) -> String {
    let mut parts = address.rsplit('/');
    let kind = parts.next().unwrap_or_default();
    let namespace = parts
        .next()
        .filter(|namespace| !["opentofu", "terraform-providers", "-"].contains(namespace))
        .unwrap_or("hashicorp");
    format!("{namespace}/{kind}").to_lowercase()
}
