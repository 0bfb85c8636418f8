//! Runs every `testdata/<codemod>/<case>/` that has an `expected.snap`, and checks the guarantees on each.
//!
//! A case's `args` file, if it has one, holds the command to run in place of `apply`. The snapshot has the findings
//! of a default run and the patch of an `--unsafe` one. To start a case, create an empty `expected.snap` and run
//! with `INSTA_UPDATE=always`. `CASE=text` runs only the cases with that text in their path.

mod support;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use rayon::prelude::*;
use support::{Sandbox, files_under, testdata};

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The same files as a Windows editor saves them.
fn with_crlf(files: &Files) -> Files {
    let converted = |path: &Path, bytes: &Vec<u8>| match path.extension().and_then(|extension| extension.to_str()) {
        Some("tf" | "tofu" | "tfvars" | "hcl") => [b"\xef\xbb\xbf", &bytes.replace("\n", "\r\n")[..]].concat(),
        _ => bytes.replace("\n", "\r\n"),
    };
    files.iter().map(|(path, bytes)| (path.clone(), converted(path, bytes))).collect()
}

/// Checks that the patch is the real run and that a second run changes nothing, and gives the patch and the result.
fn run(files: &Files, command: &str) -> (String, Files) {
    let (patched, written) = (Sandbox::with(files), Sandbox::with(files));
    let dry_run = patched.tfmod(&format!("{command} --dry-run"));
    assert_eq!(&patched.files(), files, "a dry run wrote");
    patched.git_apply(&dry_run.stdout_bytes);
    written.tfmod(command).exits(dry_run.code);
    assert_eq!(patched.files(), written.files(), "the patch differs from the real run");
    assert_eq!(written.tfmod(&format!("{command} --dry-run")).stdout, "", "a second run changes something");
    (dry_run.stdout, written.files())
}

fn check(case: &Path) {
    let mut files = files_under(case);
    files.retain(|path, _| !path.to_string_lossy().starts_with("expected.snap"));
    let command =
        files.remove(Path::new("args")).map_or("apply".to_owned(), |args| args.to_str_lossy().trim().to_owned());

    let default_run = Sandbox::with(&files).tfmod(&format!("{command} --dry-run"));
    let unsafe_command = format!("{command} --unsafe");
    let (patch, result) = run(&files, &unsafe_command);
    let mut on_windows = with_crlf(&result);
    for (path, bytes) in result.iter().filter(|(path, _)| !files.contains_key(*path)) {
        // A new file has its neighbours' line ends, and no BOM.
        on_windows.insert(path.clone(), bytes.replace("\n", "\r\n"));
    }
    assert_eq!(run(&with_crlf(&files), &unsafe_command).1, on_windows, "CRLF gives another result");
    if default_run.stdout != patch {
        let (_, safe_result) = run(&files, &command);
        assert_eq!(run(&safe_result, &unsafe_command).0.is_empty(), safe_result == result);
    }

    let expected = format!("exit {}\n\n{}\n{patch}", default_run.code, default_run.stderr);
    insta::with_settings!({ snapshot_path => case, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::allow_duplicates! { insta::assert_snapshot!("expected", expected) }
    });
}

#[test]
fn every_case_gives_its_snapshot_and_keeps_the_guarantees() {
    let wanted = std::env::var("CASE").unwrap_or_default();
    let snapshots = files_under(&testdata("")).into_keys().filter(|path| path.ends_with("expected.snap"));
    let cases: Vec<_> = snapshots
        .map(|path| path.parent().unwrap().to_str().unwrap().to_owned())
        .filter(|case| case.contains(&wanted))
        .collect();
    assert!(!cases.is_empty());
    let failed: Vec<_> =
        cases.par_iter().filter(|case| std::panic::catch_unwind(|| check(&testdata(case))).is_err()).collect();
    assert!(failed.is_empty(), "failed: {failed:#?}");
}
