//! The format of the files in `schemas/`, laid out so that one type loads without reading the rest.
//!
//! A file is a postcard list of chunks, each with the name of its first type. A chunk is a zstd-compressed list of
//! types in name order. A type is a list of shapes that refer to earlier ones by position, so that the blocks which
//! WAF rules repeat thousands of times are stored once. The last shape is the type itself.

use std::sync::Arc;

use super::shape::{Nested, ShapeOf};
use super::{Field, Object, Shape};

pub(super) type Node = ShapeOf<usize, Vec<Field<usize>>>;
type Named<'a> = Vec<(&'a str, &'a [u8])>;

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
