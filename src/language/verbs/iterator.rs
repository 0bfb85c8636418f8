//! Takes code out of the scope of a `dynamic` block's iterator.

use crate::language::code::{BASE, Snippet, spliced};
use crate::syntax::{Block, Expr, ExprKind, lexer};
use crate::text::Span;

/// Each `iterator.FIELD` in `expr` with its field, in order. `None` if the name is used in any other way.
pub fn iterator_reads(expr: &Expr, iterator: &str) -> Option<Vec<(Span, String)>> {
    let (mut reads, mut uses, mut is_clear) = (Vec::new(), 0, true);
    expr.walk(&mut |part| match (&part.kind, part.as_reference()) {
        (ExprKind::Name(name), _) => uses += usize::from(*name == iterator),
        (ExprKind::For(each), _) => {
            is_clear &= each.key_name.iter().chain([&each.value_name]).all(|name| *name != iterator)
        }
        (_, Some((root, [field, ..]))) if root == iterator => {
            reads.extend(field.name().map(|name| (Span::new(part.span.start, field.span.end), name.to_owned())))
        }
        _ => {}
    });
    reads.sort();
    (is_clear && uses == reads.len()).then_some(reads)
}

/// A `dynamic` block over `condition ? [element] : []` as the plain block that it is where the condition holds.
/// `whole` is the block with the comments around it.
pub fn switched_on(block: &Block, whole: Span) -> Option<String> {
    let (file, iterator) = (&block.file, block.iterator());
    let (for_each, content) = (block.body.attribute("for_each").filter(|_| block.is_dynamic())?, block.content()?);
    let element = Snippet::copied(file, for_each.value).as_switch()?.1.at(BASE);
    if lexer::comments(file, block.braces).any(|comment| !content.braces.contains(comment)) {
        return None;
    }
    let (mut reads, mut holders) = (Vec::new(), vec![content]);
    while let Some(holder) = holders.pop() {
        for attribute in holder.body.attributes() {
            reads.extend(iterator_reads(attribute.expr().ok()?, &iterator)?);
        }
        holders.extend(holder.body.blocks());
        // An inner iterator could hide this one, or a name in the element.
        if holder.is_dynamic() && (holder.iterator() == iterator || element.contains(&*holder.iterator())) {
            return None;
        }
    }
    reads.sort();
    let reads =
        reads.into_iter().map(|(span, field)| (span, if field == "key" { "0".into() } else { element.clone() }));
    let plain = format!("{} {}", block.name(), spliced(file, content.braces, reads));
    Some(spliced(file, whole, [(block.span(), plain)]))
}
