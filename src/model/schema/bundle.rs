//! The schemas inside the binary. `schemas/regenerate` writes them from real providers.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use super::{Object, packed};
use crate::model::Version;

macro_rules! embedded {
    ($($provider:literal: $($version:literal)+;)+) => {
        [$($((
            $provider,
            $version,
            include_bytes!(concat!("../../../schemas/", $provider, "-", $version, ".bin")).as_slice(),
        )),+),+]
    };
}

/// Every bundled schema, each provider's oldest first.
pub fn bundled() -> &'static [Bundled] {
    static BUNDLED: LazyLock<Vec<Bundled>> = LazyLock::new(|| {
        let files = embedded! {
            "aws": "3.74.1" "4.67.0" "5.100.0" "6.46.0";
            "azurerm": "2.99.0" "3.62.1" "4.74.0";
            "google": "4.84.0" "5.42.0" "6.49.2" "7.33.0";
            "kubernetes": "2.38.0" "3.1.0";
            "null": "3.3.0";
            "random": "3.9.0";
        };
        let bundle = |(provider, version, bytes)| {
            let version = Version::parse(version).expect("the list above holds versions");
            Bundled { provider, version, bytes, chunks: OnceLock::new(), loaded: Mutex::default() }
        };
        files.map(bundle).into()
    });
    &BUNDLED
}

pub struct Bundled {
    pub provider: &'static str,
    pub version: Version,
    bytes: &'static [u8],
    chunks: OnceLock<Vec<Chunk>>,
    loaded: Mutex<HashMap<String, Option<Arc<Object>>>>,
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

    pub fn type_keys(&self) -> impl Iterator<Item = &str> {
        self.chunks().iter().flat_map(Chunk::types).map(|(name, _)| name)
    }
}
