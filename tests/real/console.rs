//! The evaluator against `terraform console`: whatever Terraform gives, for any input, must be among the results that
//! the evaluator allows for.

use serde_json::Value as Json;
use tfmod::internals::{Evaluator, Scope, Value, Variables};
use tfmod::workspace::{Options, Workspace};

use crate::support::{Ran, Sandbox, files_under, testdata};
use crate::tools::Terraform;

/// The listed expressions, and each shape with each argument in place of its `@`.
fn expressions(sandbox: &Sandbox) -> Vec<String> {
    let [listed, shapes, arguments] = ["expressions.txt", "shapes.txt", "arguments.txt"].map(|name| sandbox.read(name));
    let filled = |shape: &str| -> Vec<_> {
        arguments.lines().map(|argument| shape.replace('@', &format!("({argument})"))).collect()
    };
    listed.lines().map(str::to_owned).chain(shapes.lines().flat_map(filled)).collect()
}

/// Each expression's value, or `None` where it fails.
fn console(sandbox: &Sandbox, inputs: &str) -> Vec<Option<Json>> {
    let mut command = Terraform { name: "terraform", sandbox }.command();
    command.args(["console", &format!("-var-file=inputs/{inputs}.tfvars")]);
    let printed = Ran::of(&mut command, b"nonsensitive(sensitive(jsonencode(local.results)))\n").exits(0).stdout;
    let results: Vec<Vec<Json>> = serde_json::from_str(&serde_json::from_str::<String>(&printed).unwrap()).unwrap();
    results.into_iter().map(|mut result| result.pop()).collect()
}

fn allows(value: &Value, actual: Option<&Json>) -> bool {
    let is_among = |values: &[Value], actual| values.iter().any(|value| allows(value, actual));
    match (value, actual) {
        (Value::Either(alternatives), _) => is_among(alternatives, actual),
        (Value::Error(_), _) => actual.is_none(),
        // `try` goes on to its next argument after any value that is not fully known.
        (_, None) => !value.is_known(),
        (Value::Unknown(..), _) => true,
        (Value::List(values), Some(Json::Array(actual))) => {
            values.len() == actual.len() && values.iter().zip(actual).all(|(value, actual)| allows(value, Some(actual)))
        }
        (Value::Set(values), Some(Json::Array(actual))) if values.iter().any(|value| value.as_text().is_none()) => {
            values.len() == actual.len() && actual.iter().all(|actual| is_among(values, Some(actual)))
        }
        (Value::Map(fields), Some(Json::Object(actual))) => {
            fields.len() == actual.len()
                && actual
                    .iter()
                    .all(|(key, actual)| fields.get(&**key).is_some_and(|field| allows(field, Some(actual))))
        }
        (Value::AtMost(_, pairs), Some(actual)) => {
            let values: Vec<_> = pairs.iter().map(|(_, value)| value.clone()).collect();
            let elements: Vec<_> = match actual {
                Json::Array(elements) => elements.iter().collect(),
                Json::Object(fields) => fields.values().collect(),
                _ => return false,
            };
            elements.len() <= values.len() && elements.into_iter().all(|actual| is_among(&values, Some(actual)))
        }
        _ => value.to_json().as_ref() == actual,
    }
}

#[derive(Default)]
struct Tally {
    wrong: Vec<String>,
    /// The expressions that Terraform evaluates, and that are constant or give a collection.
    judged: usize,
    /// Those of them with no value, or with no bound.
    unknown: Vec<String>,
}

impl Tally {
    fn add(&mut self, expression: &str, value: &Value, results: &[Option<&Json>]) {
        if let Some(actual) = results.iter().find(|actual| !allows(value, **actual)) {
            let ours = value.to_json().map_or_else(|| value.why().to_string(), |json| json.to_string());
            let theirs = actual.map_or("an error".to_owned(), Json::to_string);
            self.wrong.push(format!("{expression}: Terraform gives {theirs}, not {ours}"));
        }
        let is_useful = match results.iter().flatten().next() {
            Some(_) if !expression.contains("var.") => value.is_known(),
            Some(Json::Array(_) | Json::Object(_)) => value.most_elements().is_ok(),
            _ => return,
        };
        self.judged += 1;
        self.unknown.extend((!is_useful).then(|| format!("{expression}: {}", value.why())));
    }
}

#[test]
fn values_equal_terraforms_and_bounds_hold_for_every_input() {
    let sandbox = Sandbox::with(files_under(&testdata("console")));
    let expressions = expressions(&sandbox);
    let tried: String = expressions.iter().map(|expression| format!("try([{expression}], []),\n")).collect();
    sandbox.write("results.tf", format!("locals {{\nresults = [\n{tried}]\n}}\n"));
    let runs = ["on", "off", "null"].map(|inputs| console(&sandbox, inputs));

    let dir = dunce::canonicalize(sandbox.path()).unwrap();
    let workspace = Workspace::open(&Options { paths: vec![dir.clone()], ..Options::default() });
    let Tally { wrong, judged, unknown } = workspace
        .inspect(&dir, |module, context| {
            let mut tally = Tally::default();
            for (index, expression) in expressions.iter().enumerate() {
                let file = tfmod::text::SourceFile::new("expression", expression.as_str());
                let parsed = tfmod::internals::parse_expression(&file, file.whole()).unwrap();
                let value = Evaluator::new(module, context, Variables::Unknown).eval(&parsed, &Scope::default());
                tally.add(expression, &value, &runs.each_ref().map(|run| run[index].as_ref()));
            }
            tally
        })
        .unwrap();
    println!("{} expressions; {} of {judged} unknown:\n{}", expressions.len(), unknown.len(), unknown.join("\n"));
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(judged > 900 && unknown.len() * 20 < judged, "more than 5% are unknown");
}
