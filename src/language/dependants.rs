//! What counts on a key being there, or on where a list's elements are.

use memchr::memmem::Finder;

use super::carriers::Carrier;
use super::holding::call_of;
use super::readers::{place, unparsed};
use super::subject::Subject;
use crate::finding::Safety;
use crate::model::{Kind, Module};
use crate::references::{Home, Reference, Written};
use crate::syntax::{Access, AccessKind, Expr, ExprKind};

/// The functions after which an element that was added last may stand before others.
const REORDERING: [&str; 6] = ["flatten", "reverse", "setunion", "sort", "tolist", "toset"];

/// How safe it is for what reads `path` that the path goes. The error says what reads it.
pub fn of_removal(subject: &Subject, path: &[String]) -> Result<Safety, String> {
    let reader = match (subject.resource.block.kind(), path) {
        ("locals", [name, keys @ ..]) => {
            return of_named_value(subject, subject.pass.module, &format!("local.{name}"), keys);
        }
        ("variable", [default, keys @ ..]) if default == "default" && !keys.is_empty() => {
            return of_named_value(subject, subject.pass.module, &subject.address, keys);
        }
        // An object type gives an optional field that is left out a value all the same.
        ("module", [name, keys @ ..])
            if !keys.is_empty()
                && let Some(callee) = callee(subject)
                && !Home::new(subject.pass.context, callee).declared(name, "type").contains("object") =>
        {
            return of_named_value(subject, callee, &format!("var.{name}"), keys);
        }
        ("resource" | "data", [.., name]) if subject.may_be_read(&Finder::new(name)) => {
            let mut reads = subject.uses().reads_of(path);
            if subject.resource.type_name() == "terraform_data" && path.len() > 1 && path[0] == "input" {
                reads.extend(subject.uses().reads_of(&[&["output".to_owned()], &path[1..]].concat()));
            }
            reads.first().map(|(read, at)| place(read, at)).or_else(|| unparsed(subject, name).cloned())
        }
        _ => None,
    };
    reader.map_or(Ok(Safety::Safe), |reader| Err(format!("{} reads it", subject.place(&reader))))
}

/// The same for `keys` in a local or a variable.
fn of_named_value(subject: &Subject, module: &Module, address: &str, keys: &[String]) -> Result<Safety, String> {
    let word = keys.last().map_or(address, String::as_str);
    let word = word.strip_prefix("local.").unwrap_or(word);
    let tests = subject.pass.context.snapshot.tests_of(&module.dir);
    let blocks = module.blocks_of_files_mentioning(word).chain(tests.iter().flat_map(|test| test.file.body().blocks()));
    let Written { references, unparsed } = Written::in_blocks(blocks, word);
    let reads_it = |reference: &&Reference| {
        reference.target().filter(|target| *target.address == *address).is_some_and(|target| {
            let mut names = target.rest.iter().filter_map(|hop| hop.name.as_ref());
            keys.iter().all(|key| names.next() == Some(key))
        })
    };
    if let Some(reader) = references.iter().find(reads_it).map(Reference::location).or(unparsed.into_iter().next()) {
        return Err(format!("{} reads it", subject.place(&reader)));
    }
    // The value may have reached it through another local, `merge` or an iterator.
    let may_read_it = |reference: &&Reference| {
        reference
            .target()
            .map_or(&reference.hops[1..], |target| target.rest)
            .iter()
            .any(|hop| hop.name.as_deref() == Some(word))
            && reference.target().is_none_or(|target| matches!(target.address.kind(), Kind::Local | Kind::Other))
    };
    let other = references.iter().filter(|_| !keys.is_empty()).find(may_read_it).map(Reference::location);
    // `lookup` with no default fails for a missing key, and so does an index into what a function or a loop gives.
    let other = other.or_else(|| {
        let carrier = Carrier { module, address: address.to_owned(), keys: keys.to_vec() };
        carrier.first_use(subject.pass.context.snapshot, keys.last()?, |part| match &part.kind {
            ExprKind::Traversal(_, steps) if steps.iter().any(|step| step.name() == Some(word)) => vec![part],
            _ => match call_of(part, &["lookup"]) {
                Some((_, [map, key])) if key.as_str() == Some(word) => vec![map],
                _ => Vec::new(),
            },
        })
    });
    let cost = other.map(|at| format!("{} reads a `{word}` that may be this one", subject.place(&at)));
    Ok(cost.into_iter().fold(Safety::Safe, Safety::and_cost))
}

fn callee<'m>(subject: &Subject<'_, 'm>) -> Option<&'m Module> {
    Some(subject.pass.home().callee(subject.resource.name())?.module())
}

/// What holds the value at `path` for the code that reads it.
fn carrier<'m>(subject: &Subject<'_, 'm>, path: &[String]) -> Option<Carrier<'m>> {
    let is_read = |name: &str| subject.may_be_read(&Finder::new(name));
    let (module, address, keys) = match (subject.resource.block.kind(), path) {
        ("locals", [name, keys @ ..]) => (subject.pass.module, format!("local.{name}"), keys),
        ("module", [name, keys @ ..]) => (callee(subject)?, format!("var.{name}"), keys),
        ("variable", [_, keys @ ..]) => (subject.pass.module, subject.address.clone(), keys),
        ("resource" | "data", [name, ..]) if !is_read(name) => return None,
        _ => (subject.pass.module, subject.address.clone(), path),
    };
    Some(Carrier { module, address, keys: keys.to_vec() })
}

/// The cost of moving elements of the list at `path`, if something counts on where they are.
pub fn by_position(subject: &Subject, path: &[String]) -> Option<String> {
    let is_position = |step: &Access| match &step.kind {
        AccessKind::Index(index) => matches!(index.kind, ExprKind::Number(_)) || index.reads("count"),
        kind => matches!(kind, AccessKind::LegacyIndex(_)),
    };
    let at = carrier(subject, path)?.first_use(subject.pass.context.snapshot, "", |part| match &part.kind {
        ExprKind::Traversal(_, steps) if steps.iter().any(is_position) => vec![part],
        ExprKind::For(each) => match (&each.key, &each.key_name) {
            (Some(key), Some(index)) if key.reads(index) => vec![&each.collection],
            _ => Vec::new(),
        },
        _ => Vec::from_iter(call_of(part, &["element", "slice"]).and_then(|(_, args)| args.first())),
    })?;
    Some(format!("{} may read it by position, and the later elements would move", subject.place(&at)))
}

/// The same for adding to the end of `list`, which is at `path` or holds it.
pub fn of_appending(subject: &Subject, path: &[String], list: &Expr) -> Option<String> {
    let mut is_reordered = false;
    list.walk(&mut |part| is_reordered |= call_of(part, &REORDERING).is_some());
    let reordered_later = || {
        carrier(subject, path)?.first_use(subject.pass.context.snapshot, "(", |part| {
            let before_others = call_of(part, &["concat"]).and_then(|(_, args)| Some(args.split_last()?.1));
            before_others.or(call_of(part, &REORDERING).map(|(_, args)| args)).into_iter().flatten().collect()
        })
    };
    (is_reordered || reordered_later().is_some()).then(|| by_position(subject, path))?
}
