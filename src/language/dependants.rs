//! What counts on a key being there, or on a list or a map being left out.

use memchr::memmem::Finder;

use super::carriers::{self, Use, first_use};
use super::holding::{CHOOSERS, call_of, held, is_empty, shape_of};
use super::readers::{place, unparsed};
use super::subject::Subject;
use crate::finding::Safety;
use crate::model::{Kind, Module};
use crate::references::{Home, Reference, Written};
use crate::syntax::{Expr, ExprKind};
use crate::text::Location;

/// How safe it is for what reads `path` that the path goes. The error says what reads it.
pub fn of_removal(subject: &Subject, path: &[String]) -> Result<Safety, String> {
    let reader = match (subject.resource.block.kind(), path) {
        ("locals", [name, keys @ ..]) => {
            return of_named_value(subject, path, subject.pass.module, &format!("local.{name}"), keys);
        }
        ("variable", [default, keys @ ..]) if default == "default" && !keys.is_empty() => {
            return of_named_value(subject, path, subject.pass.module, &subject.address, keys);
        }
        // An object type gives an optional field that is left out a value all the same.
        ("module", [name, keys @ ..])
            if !keys.is_empty()
                && let Some(callee) = callee(subject)
                && !Home::new(subject.pass.context, callee).declared(name, "type").contains("object") =>
        {
            return of_named_value(subject, path, callee, &format!("var.{name}"), keys);
        }
        ("output", [_, _, ..]) => return Ok(safety(subject, path, None)),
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

/// The same where `path` is `keys` in a local or a variable.
fn of_named_value(
    subject: &Subject,
    path: &[String],
    module: &Module,
    address: &str,
    keys: &[String],
) -> Result<Safety, String> {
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
    Ok(if keys.is_empty() { Safety::Safe } else { safety(subject, path, other) })
}

/// Unsafe if there is a `reader` of the key at `path`, or one is found by following the value.
fn safety(subject: &Subject, path: &[String], reader: Option<Location>) -> Safety {
    let key = path[path.len() - 1].as_str();
    // `lookup` with no default fails for a missing key, and so does an index into what a function or a loop gives.
    let reads_it = |it: &Use| match &it.part.kind {
        ExprKind::Traversal(_, steps) => steps.iter().any(|step| step.name() == Some(key)) && it.carries(it.part),
        _ => match call_of(it.part, &["lookup", "templatefile", "templatestring"]) {
            Some(("lookup", [map, name])) => name.as_str() == Some(key) && it.carries(map),
            Some((_, [_, variables])) => it.carries(variables),
            _ => false,
        },
    };
    let found = || Some(first_use(subject.pass.context.snapshot, carriers::of(subject, path), reads_it)?.1);
    let cost = reader.or_else(found).map(|at| format!("{} reads a `{key}` that may be this one", subject.place(&at)));
    cost.into_iter().fold(Safety::Safe, Safety::and_cost)
}

fn callee<'m>(subject: &Subject<'_, 'm>) -> Option<&'m Module> {
    Some(subject.pass.home().callee(subject.resource.name())?.module())
}

/// The cost of a list or a map at `path`, which had none, if code has another in its stead.
pub fn of_filling(subject: &Subject, path: &[String]) -> Option<String> {
    let (context, key) = (subject.pass.context, &path[path.len() - 1..]);
    let falls_back = |it: &Use| {
        let home = Home::new(context, it.module());
        let is_fallback = |other: &Expr| {
            !is_empty(other) && !it.carries(other) && shape_of(&home, other).is_none_or(|shape| !shape.is_scalar())
        };
        match (&it.part.kind, call_of(it.part, &["lookup", "merge"])) {
            (ExprKind::Conditional(parts), _) => {
                let arms = &parts[1..];
                it.carries(&parts[0]) && arms.iter().any(|arm| it.carries(arm)) && arms.iter().any(is_fallback)
            }
            (_, Some(("lookup", [map, name, default]))) => {
                name.as_str() == Some(&key[0]) && it.carries(map) && is_fallback(default)
            }
            (_, Some(("merge", args))) if path.len() > 1 => {
                let has_key = |arg: &Expr| !held(&home, &it.attribute.file, arg, key, None).is_absent();
                args.iter().rev().skip_while(|arg| !it.carries(arg)).skip(1).any(has_key)
            }
            _ => call_of(it.part, &CHOOSERS)
                .is_some_and(|(_, args)| args.iter().skip_while(|arg| !it.carries(arg)).any(is_fallback)),
        }
    };
    let (_, at) = first_use(context.snapshot, carriers::of(subject, path), falls_back)?;
    Some(format!("it may replace what {} takes without it", subject.place(&at)))
}
