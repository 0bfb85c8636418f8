//! The schemas inside the binary. `schemas/regenerate` writes them from real providers.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use super::combinations::{self, Combination};
use super::{Object, packed};
use crate::model::Version;

macro_rules! embedded {
    ($($provider:literal: $($version:literal)+;)+) => {
        [$($((
            $provider,
            $version,
            include_bytes!(concat!("../../../schemas/", $provider, "-", $version, ".bin")).as_slice(),
            include_bytes!(concat!("../../../schemas/", $provider, "-", $version, ".rules")).as_slice(),
        )),+),+]
    };
}

/// Every bundled schema, each provider's oldest first.
pub fn bundled() -> &'static [Bundled] {
    static BUNDLED: LazyLock<Vec<Bundled>> = LazyLock::new(|| {
        let files = embedded! {
            "aws": "3.74.1" "4.67.0" "5.100.0" "6.46.0";
            "azuread": "2.53.1" "3.8.0";
            "azurerm": "2.99.0" "3.62.1" "4.74.0" "5.0.0-preview";
            "google": "4.84.0" "5.42.0" "6.49.2" "7.33.0";
            "helm": "2.17.0" "3.1.2";
            "kubernetes": "2.38.0" "3.1.0";
            "local": "2.9.0";
            "null": "3.3.0";
            "random": "3.9.0";
            "tls": "4.3.0";
        };
        let bundle = |(provider, release, bytes, packed_rules): (_, &str, _, _)| {
            let version = Version::parse(release).expect("the list above holds versions");
            let is_preview = release.ends_with("-preview");
            let (chunks, loaded, rules) = Default::default();
            Bundled { provider, version, is_preview, bytes, chunks, loaded, packed_rules, rules }
        };
        files.map(bundle).into()
    });
    &BUNDLED
}

pub struct Bundled {
    pub provider: &'static str,
    pub version: Version,
    /// The major version before served it, as a preview. The release may differ from it.
    pub is_preview: bool,
    bytes: &'static [u8],
    chunks: OnceLock<Vec<Chunk>>,
    loaded: Mutex<HashMap<String, Option<Arc<Object>>>>,
    packed_rules: &'static [u8],
    rules: OnceLock<String>,
}

struct Chunk {
    first_type: &'static str,
    compressed: &'static [u8],
    plain: OnceLock<Vec<u8>>,
}

impl Chunk {
    fn types(&self) -> Vec<(&str, &[u8])> {
        packed::entries(self.plain.get_or_init(|| packed::decompress(self.compressed)))
    }
}

impl fmt::Display for Bundled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.is_preview {
            true => write!(f, "the preview of {} {}", self.provider, self.version.0),
            false => write!(f, "{} {}", self.provider, self.version),
        }
    }
}

impl Bundled {
    /// The bundled release of one major version of a provider.
    pub fn of_major(provider: &str, major: u32) -> Option<&'static Self> {
        bundled().iter().find(|bundle| bundle.provider == provider && bundle.version.0 == major)
    }

    fn chunks(&self) -> &[Chunk] {
        let chunk = |(first_type, compressed)| Chunk { first_type, compressed, plain: OnceLock::new() };
        self.chunks.get_or_init(|| packed::entries(self.bytes).into_iter().map(chunk).collect())
    }

    /// The type with this [`type_key`](super::type_key).
    pub fn load(&self, key: &str) -> Option<Arc<Object>> {
        if let Some(known) = self.loaded.lock().ok()?.get(key) {
            return known.clone();
        }
        let chunks = self.chunks();
        let chunk = chunks[..chunks.partition_point(|chunk| chunk.first_type <= key)].last()?;
        let root =
            chunk.types().into_iter().find(|(name, _)| *name == key).and_then(|(_, bytes)| packed::unpack_type(bytes));
        self.loaded.lock().ok()?.insert(key.to_owned(), root.clone());
        root
    }

    pub(super) fn combinations(&self, key: &str) -> Vec<Combination<'_>> {
        let unpack = || String::from_utf8(packed::decompress(self.packed_rules)).expect("bundled rules are text");
        combinations::of_type(self.rules.get_or_init(unpack), key)
    }

    pub fn type_keys(&self) -> impl Iterator<Item = &str> {
        self.chunks().iter().flat_map(Chunk::types).map(|(name, _)| name)
    }
}
