//! Holds the shipped packs against the bundled schemas.

mod support;

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::Value;
use support::{Sandbox, testdata};
use tfmod::codemod::shipped;
use tfmod::internals::{Bundled, Field, Object, Shape, bundled, outline, shipped_names, type_key};
use tfmod::syntax::{Block, Body};
use tfmod::text::SourceFile;

#[test]
fn every_shipped_codemod_loads_and_explains_itself() {
    for name in shipped_names() {
        let codemod = shipped(&name).unwrap();
        assert_eq!(codemod.name(), name);
        assert!(!codemod.summary().is_empty() && !codemod.explanation().is_empty(), "{name}");
    }
}

/// The outermost paths that `old` has and `new` lacks.
fn lost<'s>(old: &'s Object, new: &Object) -> Vec<Vec<&'s Field>> {
    let within = |field: &'s Field| match new.field(&field.name).map(|kept| kept.shape.object()) {
        None => vec![vec![field]],
        Some(inner) => {
            let paths = field.shape.object().zip(inner).map(|(old, new)| lost(old, new)).unwrap_or_default();
            paths.into_iter().map(|path| [vec![field], path].concat()).collect()
        }
    };
    old.fields.iter().flat_map(within).collect()
}

/// A module that uses one lost type or path.
struct Probe {
    /// The word that must be gone from the code, or be reported.
    name: String,
    code: String,
}

fn definition(provider: &str, key: &str, body: &str) -> String {
    match key.strip_prefix("data.") {
        _ if key == "provider" => format!("provider \"{provider}\" {{\n{body}}}\n"),
        Some(type_name) => format!("data \"{type_name}\" \"probe\" {{\n{body}}}\n"),
        None => format!("resource \"{key}\" \"probe\" {{\n{body}}}\n"),
    }
}

fn writing(path: &[&Field]) -> String {
    match path {
        [] => String::new(),
        [last] if !last.is_block => format!("{} = var.input\n", last.name),
        [block, rest @ ..] => format!("{} {{\n{}}}\n", block.name, writing(rest)),
    }
}

fn reading(key: &str, path: &[&Field]) -> String {
    let (last, parents) = path.split_last().unwrap();
    let step = |value: String, field: &&Field| match field.shape {
        Shape::Object(_) => format!("{value}.{}", field.name),
        Shape::Map(_) => format!("values({value}.{})[0]", field.name),
        Shape::Set(_) => format!("one({value}.{})", field.name),
        _ => format!("{value}.{}[0]", field.name),
    };
    format!("output \"probe\" {{\nvalue = {}.{}\n}}\n", parents.iter().fold(format!("{key}.probe"), step), last.name)
}

/// Checks that the pack rewrites or reports each use of what the upgrade takes away. Gives how many resource and data
/// source types that is, and how many of their paths, counting fields of object-typed attributes too.
fn covers(provider: &str, from: u32) -> (usize, usize) {
    let [old, new] = [from, from + 1].map(|major| Bundled::of_major(provider, major).unwrap());
    let (mut probes, mut types, mut paths) = (Vec::new(), 0, 0);
    for key in old.type_keys() {
        let (before, empty) = (old.load(key).unwrap(), definition(provider, key, ""));
        let Some(after) = new.load(key) else {
            types += 1;
            probes.push(Probe { name: key.trim_start_matches("data.").to_owned(), code: empty });
            continue;
        };
        for path in lost(&before, &after) {
            let name = &path[path.len() - 1].name;
            if path.iter().all(|field| !field.read_only) {
                probes.push(Probe { name: name.clone(), code: definition(provider, key, &writing(&path)) });
            }
            if key != "provider" {
                paths += 1;
                probes.push(Probe { name: name.clone(), code: empty.clone() + &reading(key, &path) });
            }
        }
    }

    let file = |index| format!("{index}/main.tf");
    let sandbox = Sandbox::with(probes.iter().enumerate().map(|(index, probe)| (file(index), &probe.code)));
    let pack = format!("-c {provider}-{}", from + 1);
    sandbox.tfmod(&format!("apply --unsafe {pack}")).exits(1);
    let left: Value = serde_json::from_str(&sandbox.tfmod(&format!("check --format json {pack}")).stdout).unwrap();
    let is_missed = |(index, probe): &(usize, &Probe)| {
        let (word, code) = (Regex::new(&format!(r"(?-u)\b{}\b", probe.name)).unwrap(), sandbox.read(file(*index)));
        let is_about_it = |finding: &Value| {
            let line = code.lines().nth(finding["start"]["line"].as_u64().unwrap() as usize - 1).unwrap();
            word.is_match(line) || word.is_match(finding["message"].as_str().unwrap())
        };
        let mut findings = left["findings"].as_array().unwrap().iter().filter(|one| one["path"] == file(*index));
        let is_rewritten = code != probe.code && word.find_iter(&code).count() <= word.find_iter(&probe.code).count();
        !is_rewritten && !findings.any(is_about_it)
    };
    let missed: String = probes.iter().enumerate().filter(is_missed).map(|(_, probe)| &*probe.code).collect();
    assert!(missed.is_empty(), "neither rewritten nor reported:\n{missed}");
    (types, paths)
}

#[test]
fn aws_packs_cover_what_is_gone() {
    assert_eq!([covers("aws", 4), covers("aws", 5)], [(6, 81), (21, 40)]);
}

#[test]
fn azurerm_packs_cover_what_is_gone() {
    assert_eq!([covers("azurerm", 3), covers("azurerm", 4)], [(96, 225), (40, 146)]);
}

#[test]
fn google_packs_cover_what_is_gone() {
    assert_eq!([covers("google", 5), covers("google", 6)], [(2, 14), (8, 15)]);
}

#[test]
fn smaller_packs_cover_what_is_gone() {
    assert_eq!([covers("azuread", 2), covers("helm", 2), covers("kubernetes", 2)], [(0, 13), (0, 1), (2, 0)]);
}

fn labels(block: &Block) -> impl Iterator<Item = &str> {
    (0..block.labels.len()).map(|index| block.label(index))
}

fn has_path(object: &Object, path: &[&str]) -> bool {
    let Some((first, rest)) = path.split_first() else { return true };
    let mut fields = object.fields.iter().filter(|field| *first == "*" || field.name == *first);
    let ends_in_key =
        |field: &Field| rest.len() == 1 && matches!(field.shape, Shape::Map(_)) && field.shape.object().is_none();
    fields.any(|field| {
        rest.is_empty() || ends_in_key(field) || field.shape.object().is_some_and(|inner| has_path(inner, rest))
    })
}

/// Adds each `TYPE PATH` that the steps in `parent` name and that none of the types `keys` has in any bundled version.
fn unknown_paths(parent: &Block, provider: &str, keys: &[&str], unknown: &mut BTreeSet<String>) {
    let versions = || bundled().iter().filter(|bundle| provider.starts_with(bundle.provider));
    let roots: Vec<_> = keys.iter().flat_map(|key| versions().filter_map(|bundle| bundle.load(key))).collect();
    let exists =
        |path: &str| roots.iter().any(|root| has_path(root, &path.replace("[0]", "").split('.').collect::<Vec<_>>()));
    // What is inside a renamed block has its old name until a later step moves it.
    let mut renames: Vec<(String, &str)> = Vec::new();
    for step in parent.body.blocks() {
        let to = step.body.attribute("to").and_then(|to| to.string());
        let target = to.as_deref().filter(|_| matches!(step.kind(), "rename" | "redirect"));
        let original = |path: &str| {
            let undo = |path: String, (to, from): &(String, &str)| {
                path.strip_prefix(&format!("{to}.")).map_or(path.clone(), |rest| format!("{from}.{rest}"))
            };
            renames.iter().rev().fold(path.to_owned(), undo)
        };
        let missing = labels(step).chain(target).filter(|path| !exists(path) && !exists(&original(path)));
        unknown.extend(missing.map(|path| format!("{} {path}", keys[0])));
        renames.extend(target.zip(labels(step).next()).map(|(to, from)| (to.to_owned(), from)));
        if let Some(to) = to.as_deref().filter(|_| step.kind() == "extract") {
            unknown_paths(step, provider, &[keys[0], to], unknown);
        }
    }
}

/// The outline of a pack, and of each shared part that it includes.
fn with_parts(path: &std::path::Path) -> Vec<Body> {
    let body = outline(&SourceFile::new(path, std::fs::read(path).unwrap())).unwrap();
    let includes = body.blocks().flat_map(|codemod| codemod.body.blocks()).filter(|part| part.kind() == "include");
    let included = includes.map(|include| path.with_file_name(include.label(0)));
    let parts = included.filter(|path| path.parent().is_some_and(|dir| dir.ends_with("parts")));
    let parts: Vec<_> = parts.flat_map(|part| with_parts(&part)).collect();
    [body].into_iter().chain(parts).collect()
}

/// `testdata/PACK/unbundled` lists, as `TYPE PATH`, what only a release with no bundled schema has.
#[test]
fn every_path_in_a_step_is_in_a_schema() {
    let mut wrong = String::new();
    for pack in [
        "aws-5",
        "aws-6",
        "aws-s3-split",
        "azuread-3",
        "azurerm-4",
        "azurerm-5",
        "google-6",
        "google-7",
        "google-8",
        "helm-3",
        "kubernetes-3",
    ] {
        let bodies = with_parts(&testdata(&format!("../codemods/{pack}.hcl")));
        let mut unknown = BTreeSet::new();
        let parts = bodies.iter().flat_map(Body::blocks).flat_map(|codemod| codemod.body.blocks());
        for selector in parts.filter(|part| part.kind() != "include") {
            for type_name in labels(selector).filter(|label| !label.contains('*')) {
                unknown_paths(selector, pack, &[&type_key(selector.kind(), type_name)], &mut unknown);
            }
        }
        let listed = std::fs::read_to_string(testdata(&format!("{pack}/unbundled"))).unwrap_or_default();
        let listed = listed.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned);
        wrong.extend(unknown.symmetric_difference(&listed.collect()).map(|line| format!("{pack}: {line}\n")));
    }
    assert!(wrong.is_empty(), "in no schema, or listed as unbundled with no need:\n{wrong}");
}
