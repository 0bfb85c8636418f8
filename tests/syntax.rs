//! The outline against awkward files, and against hcl-edit's own whole-file parser.

mod support;

use hcl_edit::Span as _;
use hcl_edit::structure::Structure;
use support::{Sandbox, files_under, testdata};
use tfmod::internals::outline;
use tfmod::syntax::{Body, Item};
use tfmod::text::SourceFile;

const BROKEN: &str = "\nresource \"aws_instance\" \"added\" {\n  lifecycle {\n    ignore_changes = [\"ami\"]\n  }\n}\n";

/// Each awkward file, and whether Terraform 1.15 and 0.11 read it.
fn awkward_files() -> Vec<(String, Vec<u8>, bool, bool)> {
    let results = std::fs::read_to_string(testdata("syntax/RESULTS.tsv")).unwrap();
    let rows = results.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let read = |name: &str| std::fs::read(testdata(&format!("syntax/{name}.tf"))).unwrap();
    rows.map(|row| (row[0].to_owned(), read(row[0]), row[2] == "ok", row[3] == "ok")).collect()
}

#[test]
fn a_file_that_either_terraform_reads_can_be_edited_without_losing_a_byte() {
    let is_wanted = |name: &str| {
        !name.starts_with("form-") && !["hcl1-heredoc-marker-mid-line", "hcl1-lifecycle-as-attribute"].contains(&name)
    };
    let files: Vec<_> =
        awkward_files().into_iter().filter(|(name, _, new, old)| (*new || *old) && is_wanted(name)).collect();
    assert!(files.len() > 50);
    let with = |added: String| {
        Sandbox::with(
            files.iter().map(|(name, bytes, ..)| (format!("{name}/main.tf"), [bytes, added.as_bytes()].concat())),
        )
    };
    let sandbox = with(BROKEN.to_owned());
    sandbox.tfmod("apply").exits(0);
    assert_eq!(sandbox.files(), with(BROKEN.replace("\"ami\"", "ami")).files());
}

#[test]
fn a_file_that_neither_reads_is_an_error_with_its_line() {
    for (name, bytes, ..) in
        awkward_files().into_iter().filter(|(name, ..)| name.starts_with("invalid-") || name.starts_with("json-"))
    {
        let sandbox = Sandbox::with([("main.tf", [&bytes, BROKEN.as_bytes()].concat())]);
        let ran = sandbox.tfmod("apply").exits(2);
        assert!(ran.stderr.contains("main.tf:1: "), "{name}: {}", ran.stderr);
    }
}

#[test]
fn expressions_that_hcl_edit_misreads_in_a_whole_file_parse() {
    let past_its_limits = [
        "valid-depth-65",
        "valid-129-operators",
        "valid-65-conditionals",
        "valid-huge-exponent",
        "valid-legacy-index-zero-pad",
    ];
    for (name, bytes, ..) in awkward_files()
        .into_iter()
        .filter(|(name, _, is_valid, _)| *is_valid && !past_its_limits.contains(&name.as_str()))
    {
        let body = outline(&SourceFile::new(&name, bytes)).unwrap();
        body.attributes().for_each(|attribute| assert!(attribute.expr().is_ok(), "{name}: {:?}", attribute.expr()));
    }
}

fn assert_same_spans(ours: &Body, theirs: &hcl_edit::structure::Body, name: &std::path::Path) {
    assert_eq!(ours.items.len(), theirs.len(), "{name:?}");
    for pair in ours.items.iter().zip(theirs.iter()) {
        match pair {
            (Item::Attribute(ours), Structure::Attribute(theirs)) => {
                assert_eq!(
                    (ours.name(), Some(ours.value.range())),
                    (theirs.key.as_str(), theirs.value.span()),
                    "{name:?}"
                );
            }
            (Item::Block(ours), Structure::Block(theirs)) => {
                assert_eq!(
                    (ours.labels.len(), Some(ours.span().range())),
                    (theirs.labels.len(), theirs.span()),
                    "{name:?}"
                );
                assert_same_spans(&ours.body, &theirs.body, name);
            }
            _ => panic!("{name:?}: a block and an attribute were confused"),
        }
    }
}

/// `TFMOD_CORPUS` names a folder of real code to check as well.
#[test]
fn the_outline_has_the_spans_of_hcl_edit() {
    let mut files = files_under(&testdata(""));
    files.retain(|path, _| !path.starts_with("syntax"));
    files.extend(std::env::var_os("TFMOD_CORPUS").iter().flat_map(|dir| files_under(dir.as_ref())));
    let mut compared = 0;
    for (path, bytes) in
        files.into_iter().filter(|(path, _)| path.extension().is_some_and(|extension| extension == "tf"))
    {
        if let Some(theirs) = str::from_utf8(&bytes).ok().and_then(|text| hcl_edit::parser::parse_body(text).ok()) {
            assert_same_spans(&outline(&SourceFile::new(&path, bytes)).unwrap(), &theirs, &path);
            compared += 1;
        }
    }
    assert!(compared > 20);
}
