//! `rule = "${var.rules}"`: 0.11 made a nested block of each map in a list, which now takes a `dynamic` block.

use super::schema::Schema;
use super::types::{Type, Types};
use crate::rewrite::layout;
use crate::syntax::{Attribute, ExprKind};

/// Blocks inside blocks that are written out. Some schemas nest so deep that the result would be of no use.
const DEPTH: usize = 3;

/// The block that stands for `attribute`, which is at `path`, with no indentation before its first line.
pub fn block(attribute: &Attribute, path: &[&str], schema: &Schema, types: &Types) -> Option<String> {
    let (value, code) = (attribute.expr().ok()?, layout::lift(&attribute.file, attribute.value));
    let elements = match types.of(value) {
        _ if matches!(value.kind, ExprKind::Tuple(_)) => format!("flatten({code})"),
        Type::List => code,
        Type::Map => format!("[{code}]"),
        Type::Unknown => format!("flatten([{code}])"),
        _ => return None,
    };
    over(&elements, path, schema, layout::indent_unit(&attribute.file), DEPTH)
}

fn over(elements: &str, path: &[&str], schema: &Schema, unit: &str, depth: usize) -> Option<String> {
    let (name, shape) = (path.last()?, schema.shape(path).filter(|_| depth > 0)?);
    let (mut arguments, mut blocks) = (Vec::new(), Vec::new());
    for field in &shape.object()?.fields {
        let (key, path) = (&field.name, [path, &[&field.name]].concat());
        match (schema.is_settable(&path), field.is_block) {
            (false, _) => {}
            // 0.11 took one map for a list of one.
            (true, true) => {
                let elements = format!("flatten([try({name}.value.{key}, [])])");
                blocks.push(over(&elements, &path, schema, unit, depth - 1)?);
            }
            (true, false) if field.required => arguments.push((key, format!("{name}.value.{key}"))),
            (true, false) => arguments.push((key, format!("lookup({name}.value, \"{key}\", null)"))),
        }
    }
    let width = arguments.iter().map(|(key, _)| key.len()).max().unwrap_or_default();
    let lines: Vec<_> = arguments.iter().map(|(key, value)| format!("{key:width$} = {value}")).collect();
    let parts: Vec<_> = [lines.join("\n")].into_iter().chain(blocks).filter(|part| !part.is_empty()).collect();
    let content = layout::block("content", &parts.join("\n\n"), unit);
    Some(layout::block(&format!("dynamic \"{name}\""), &format!("for_each = {elements}\n\n{content}"), unit))
}
