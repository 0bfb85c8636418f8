//! The shipped packs, as real providers judge them.

use std::path::Path;

use serde_json::Value;

use crate::support::{Sandbox, files_under, testdata};
use crate::tools::{Terraform, installed};

/// Installs `provider`, such as `aws-6.46.0`, in place of any earlier one.
fn init<'a>(name: &'static str, sandbox: &'a Sandbox, provider: &str) -> Terraform<'a> {
    let (terraform, plugins) = (Terraform { name, sandbox }, installed(provider).join("plugins"));
    let plugins = shell_words::quote(plugins.to_str().unwrap());
    terraform.run(&format!("init -upgrade -backend=false -input=false -no-color -plugin-dir={plugins}")).exits(0);
    terraform
}

/// The diagnostics that `counts` picks, one to a line.
fn complaints(terraform: Terraform, counts: impl Fn(&Value) -> bool) -> String {
    let line = |found: &Value| {
        format!("{} {}: {} {}\n", found["address"], found["snippet"]["code"], found["summary"], found["detail"])
    };
    terraform.diagnostics().iter().filter(|found| counts(found)).map(line).collect()
}

/// Each `testdata/PACK/validates*/` is valid on `old`. After the pack it is valid on `new`, with nothing deprecated.
fn validates(pack: &str, old: &str, new: &str) {
    let cases = testdata(pack).read_dir().unwrap().map(Result::unwrap);
    let cases: Vec<_> = cases.filter(|case| case.file_name().to_string_lossy().starts_with("validates")).collect();
    assert!(!cases.is_empty(), "{pack} has no `validates` case");
    for case in cases.iter().map(|case| case.path()) {
        let (files, name) = (files_under(&case), case.display());
        let sandbox = Sandbox::with(&files);
        let is_error = |found: &Value| found["severity"] == "error";
        let before = complaints(init("terraform", &sandbox, old), is_error);
        assert!(before.is_empty(), "{name} on {old}:\n{before}");

        let ran = sandbox.tfmod(&format!("{} --unsafe", String::from_utf8_lossy(&files[Path::new("args")]).trim()));
        assert!(matches!(ran.code, 0 | 1), "{}", ran.stderr);
        assert!(files.iter().any(|(path, bytes)| sandbox.read(path).as_bytes() != bytes), "{name} did not change");

        let terraform = init("terraform", &sandbox, new);
        let is_deprecation = |found: &Value| found.to_string().to_lowercase().contains("deprecat");
        let after = complaints(terraform, |found| is_error(found) || is_deprecation(found));
        assert!(after.is_empty(), "{name} on {new}:\n{after}");
        terraform.run("fmt -check -diff -recursive").exits(0);
    }
}

#[test]
fn aws_5_validates() {
    validates("aws-5", "aws-4.67.0", "aws-5.100.0");
}

#[test]
fn aws_6_validates() {
    validates("aws-6", "aws-5.100.0", "aws-6.46.0");
}

#[test]
fn aws_s3_split_validates() {
    validates("aws-s3-split", "aws-4.67.0", "aws-6.46.0");
}

#[test]
fn azurerm_4_validates() {
    validates("azurerm-4", "azurerm-3.62.1", "azurerm-4.74.0");
}

#[test]
fn google_6_validates() {
    validates("google-6", "google-5.42.0", "google-6.49.2");
}

#[test]
fn google_7_validates() {
    validates("google-7", "google-6.49.2", "google-7.33.0");
}
