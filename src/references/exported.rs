//! A quick way to rule out that another module reads into a definition, without parsing or following anything.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::model::{Address, Context, Module, Reach, Resource};

/// Those of `targets` that an output, a local or an argument of a call holds more of than one plain attribute.
pub fn exported(context: Context, module: &Module, targets: &[Resource]) -> HashSet<Address> {
    // What follows the first word of an address: its name, any key or splat, and the attribute that is read.
    static REST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)^\.([\w\-\x80-\xff]+)(?:\[[^\[\]]*\]|\.\*|\.[0-9]+)?(?:\.([A-Za-z_][\w\-]*))?")
            .expect("it is a valid pattern")
    });
    let snapshot = context.snapshot;
    if snapshot.calls_from(&module.dir).is_empty() && snapshot.calls_to(&module.dir, Reach::Repository).is_empty() {
        return HashSet::new();
    }
    let first_word =
        |address: &Address| if address.kind().is_typed() { address.type_name() } else { "module" }.to_owned();
    let mut by_spelling: HashMap<_, Vec<_>> = HashMap::new();
    for target in targets {
        by_spelling.entry((first_word(&target.address()), target.name().as_bytes())).or_default().push(target);
    }
    let words: BTreeSet<_> = by_spelling.keys().map(|(word, _)| word.clone()).collect();
    let blocks: Vec<_> = ["output", "locals", "module"]
        .iter()
        .filter(|_| !words.is_empty())
        .flat_map(|kind| module.blocks(kind))
        .collect();

    let mut found = HashSet::new();
    for word in &words {
        let finder = memchr::memmem::Finder::new(word);
        for code in blocks.iter().map(|block| block.file.slice(block.braces)) {
            for rest in finder.find_iter(code).filter_map(|at| REST.captures(&code[at + word.len()..])) {
                let attribute = rest.get(2).and_then(|name| str::from_utf8(name.as_bytes()).ok());
                let named = by_spelling.get(&(word.clone(), &rest[1])).into_iter().flatten();
                let is_plain = |target: &Resource| {
                    attribute
                        .is_some_and(|name| ["id", "arn"].contains(&name) || is_plain(context, module, target, &[name]))
                };
                found.extend(named.filter(|target| !is_plain(target)).map(|target| target.address()));
            }
        }
    }
    found
}

/// Whether the schema says that nothing with a name of its own can be read out of the value at `path`.
pub fn is_plain<S: AsRef<str>>(context: Context, module: &Module, target: &Resource, path: &[S]) -> bool {
    let schema = context.inputs.schemas.candidates(module, target).next();
    let shape = schema.as_ref().and_then(|schema| Some(&schema.root.field_at(path)?.shape));
    shape.is_some_and(|shape| shape.is_scalar() || shape.element().is_some_and(|element| element.is_scalar()))
}
