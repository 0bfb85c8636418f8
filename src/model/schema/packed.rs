//! The format of the files in `schemas/`, laid out so that one type loads without reading the rest.
//!
//! A file is a postcard list of chunks, each with the name of its first type. A chunk is a zstd-compressed list of
//! types in name order. A type is a list of shapes that refer to earlier ones by position, so that the blocks which
//! WAF rules repeat thousands of times are stored once. The last shape is the type itself.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use super::shape::{Nested, ShapeOf};
use super::{Field, Object, ProviderTypes, Shape};

type Node = ShapeOf<usize, Vec<Field<usize>>>;
type Named<'a> = Vec<(&'a str, &'a [u8])>;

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

/// A list of chunks, or the types in one decompressed chunk.
pub(super) fn entries(bytes: &[u8]) -> Named<'_> {
    postcard::from_bytes(bytes).expect("bundled schemas are written by `pack`")
}

pub(super) fn decompress(chunk: &[u8]) -> Vec<u8> {
    let size = zstd::zstd_safe::get_frame_content_size(chunk).ok().flatten().unwrap_or_default();
    zstd::bulk::decompress(chunk, size as usize).expect("bundled schemas are written by `pack`")
}

pub(super) fn unpack_type(bytes: &[u8]) -> Option<Arc<Object>> {
    let mut shapes: Vec<Shape> = Vec::new();
    for node in postcard::from_bytes::<Vec<Node>>(bytes).ok()? {
        let fields = |fields: &Vec<Field<usize>>| {
            Arc::new(Object {
                fields: fields.iter().map(|field| field.with_shape(shapes[field.shape].clone())).collect(),
            })
        };
        shapes.push(node.convert(|&element| Nested(shapes[element].clone().into()), fields));
    }
    shapes.last()?.object().cloned()
}
