//! Writes the [format](super::packed) of the files in `schemas/`.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use super::packed::Node;
use super::{Object, ProviderTypes, Shape};

const CHUNK_BYTES: usize = 24 << 10;

pub fn pack(types: &ProviderTypes) -> io::Result<Vec<u8>> {
    let mut chunks = Vec::new();
    let mut pending = Vec::new();
    for (index, (name, root)) in types.iter().enumerate() {
        let mut nodes = HashMap::new();
        intern(&Shape::Object(root.clone()), &mut nodes);
        let mut nodes: Vec<_> = nodes.into_iter().collect();
        nodes.sort_by_key(|(_, position)| *position);
        pending.push((name, encode(&nodes.into_iter().map(|(node, _)| node).collect::<Vec<_>>())?));
        if index + 1 == types.len() || pending.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() >= CHUNK_BYTES {
            chunks.push((pending[0].0, zstd::bulk::compress(&encode(&pending)?, 19)?));
            pending.clear();
        }
    }
    encode(&chunks)
}

fn encode(value: &impl serde::Serialize) -> io::Result<Vec<u8>> {
    postcard::to_stdvec(value).map_err(io::Error::other)
}

fn intern(shape: &Shape, nodes: &mut HashMap<Node, usize>) -> usize {
    let element = shape.element().map(|element| intern(element, nodes));
    let fields = |object: &Arc<Object>| {
        object.fields.iter().map(|field| field.with_shape(intern(&field.shape, nodes))).collect()
    };
    let node = shape.convert(|_| element.unwrap_or_default(), fields);
    let next = nodes.len();
    *nodes.entry(node).or_insert(next)
}
