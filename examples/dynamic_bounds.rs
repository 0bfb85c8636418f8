//! Measures how many `dynamic` blocks the evaluator finds a bound for. `docs/wildcards.md` has the method.
//!
//! `cargo run --release --example dynamic_bounds -- DIR...` prints the totals, and one line for each block to stderr.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use regex::Regex;
use tfmod::codemod::Codemod;
use tfmod::finding::Finding;
use tfmod::internals::{AttrPath, Expander, Object, Shape, Step};
use tfmod::model::{Context, Module};
use tfmod::syntax::Block;
use tfmod::workspace::{Options, Workspace};

const BOUNDED: &str = "bounded";

/// The reasons that put an input outside the repository. Any other counts against the evaluator.
const OUTSIDE: [(&str, &str); 5] = [
    ("^no input in the repository gives", "an optional input that nothing in the repository fills"),
    ("no caller or variable file here sets it", "a variable that nothing in the repository sets"),
    ("has only an empty default", "a variable that has only an empty default"),
    (r"^(data\.|ephemeral\.|terraform\.)\S+ is (known only|chosen) when", "a data source, or the workspace"),
    ("reads is not in the repository|reads outside the repository", "a file that is not in the repository"),
];

/// The outcome for each block, by where it is. A module is visited again once its callers are known.
#[derive(Default)]
struct Census(Mutex<BTreeMap<String, String>>);

impl Codemod for Census {
    fn name(&self) -> &str {
        "dynamic-bounds"
    }

    fn summary(&self) -> &str {
        "Count the dynamic blocks that have a bound"
    }

    fn explanation(&self) -> String {
        self.summary().to_owned()
    }

    fn triggers(&self) -> Vec<String> {
        vec!["dynamic".to_owned()]
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let expander = Expander::new(module, context);
        for resource in module.definitions_mentioning("resource", "dynamic") {
            let Some(schema) = context.inputs.schemas.candidates(module, &resource).next() else { continue };
            for (block, pattern) in dynamic_lists(resource.block, &schema.root, &[]) {
                let outcome = match expander.expand(&resource, &pattern) {
                    Ok(expansion) => format!("{BOUNDED}: {}", expansion.evidence),
                    Err(open) => open.why,
                };
                let place = format!("{}:{}", block.file.path.display(), block.header().line());
                self.0.lock().unwrap().insert(format!("{place}\t{pattern}"), outcome);
            }
        }
        Vec::new()
    }
}

/// The `dynamic` blocks that fill a list of several elements which `ignore_changes` can reach, with their patterns.
fn dynamic_lists<'m>(parent: &'m Block, object: &Object, prefix: &[Step]) -> Vec<(&'m Block, AttrPath)> {
    let mut found = Vec::new();
    for block in parent.body.blocks() {
        let Some(field) = object.field(block.name()) else { continue };
        let index = match field.shape {
            Shape::List(_) if field.at_most_one => Some(Step::Index(0)),
            Shape::List(_) => Some(Step::Every),
            Shape::Object(_) => None,
            _ => continue,
        };
        let pattern: AttrPath = prefix.iter().cloned().chain([Step::Name(field.name.clone())]).chain(index).collect();
        if let Some((content, inner)) = block.content().zip(field.shape.object()) {
            found.extend(dynamic_lists(content, inner, &pattern));
        }
        if block.is_dynamic() && pattern.last() == Some(&Step::Every) {
            found.push((block, pattern));
        }
    }
    found
}

fn main() {
    let census = Arc::new(Census::default());
    let paths = std::env::args_os().skip(1).map(Into::into).collect();
    Workspace::open(&Options { paths, codemods: vec![census.clone()], ..Options::default() }).plan(&|_| false, &|| ());

    let outside = OUTSIDE.map(|(reason, label)| (Regex::new(reason).unwrap(), label));
    let address = Regex::new(r"\b(var|local|module|[a-z0-9]+_\w+)\.[\w.-]+").unwrap();
    let (mut bounded, mut missed, mut excluded) = (0, BTreeMap::new(), BTreeMap::new());
    for (place, outcome) in census.0.lock().unwrap().iter() {
        eprintln!("{place}\t{outcome}");
        match outside.iter().find(|(reason, _)| reason.is_match(outcome)) {
            _ if outcome.starts_with(BOUNDED) => bounded += 1,
            Some((_, label)) => *excluded.entry(label.to_string()).or_insert(0) += 1,
            None => *missed.entry(address.replace_all(outcome, "$1.NAME").into_owned()).or_insert(0) += 1,
        }
    }
    let inside = bounded + missed.values().sum::<usize>();
    println!("{bounded} of {inside} bounded ({:.1}%)", 100.0 * bounded as f64 / inside as f64);
    for (title, reasons) in [("not bounded", missed), ("inputs outside the repository", excluded)] {
        println!("\n{}: {title}", reasons.values().sum::<usize>());
        let mut reasons: Vec<_> = reasons.into_iter().collect();
        reasons.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        reasons.iter().for_each(|(reason, count)| println!("{count:6}  {reason}"));
    }
}
