use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::codemod_args::{CodemodArgs, about_a_name};
use super::output;
use crate::engine::{FileChange, up_to};
use crate::finding::Level;
use crate::report::{Mode, Report, human, patch, printable};
use crate::text::SourceFile;
use crate::workspace::{Options, Workspace, read_source, selection};

/// By their paths inside a case's `before/` or `after/`.
type Files = BTreeMap<PathBuf, Arc<SourceFile>>;

/// Run the codemods in a directory on its before-and-after cases
///
/// A case is a directory with `before/`, which holds Terraform files, and `after/`, which holds the same files as the
/// codemods should leave them, unsafe fixes included. With no `after/`, nothing may change. Each line of the case's
/// `findings.txt` must be part of a finding that is left for a person, and with no such file none may be left. Its
/// `deleted.txt` names each file that must go.
#[derive(clap::Args)]
pub struct Args {
    /// Holds the codemod files (unless -c names others), and cases at any depth
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    codemods: CodemodArgs,
}

pub fn run(args: Args) -> Result<u8> {
    let mut options = args.codemods.load_confined()?;
    if options.codemods.is_empty() {
        let names = [Path::new(".").join(&args.dir).to_string_lossy().into_owned()];
        options.codemods = selection::resolve(&names, &options.params, None).map_err(about_a_name)?;
    }
    let entries = WalkDir::new(&args.dir).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    let cases: Vec<_> = entries.iter().map(|entry| entry.path()).filter(|dir| dir.join("before").is_dir()).collect();
    ensure!(
        !cases.is_empty(),
        "there is no case in {}: a case is a directory with `before/` in it",
        args.dir.display()
    );

    let mut failed = 0;
    for case in &cases {
        let faults = faults(case, &options)?;
        failed += usize::from(!faults.is_empty());
        let verdict = if faults.is_empty() { "ok  " } else { "FAIL" };
        output::styled_to_stdout(&format!("{verdict} {}\n{}", printable(&case.to_string_lossy()), faults.concat()))?;
    }
    output::to_stdout(format!("{} passed, {failed} failed\n", cases.len() - failed).as_bytes())?;
    Ok(u8::from(failed > 0))
}

/// Each way in which the case fails, as lines of text.
fn faults(case: &Path, options: &Options) -> Result<Vec<String>> {
    let plan = |dir: &Path| {
        let options = Options { paths: vec![dir.to_owned()], confined: true, ..options.clone() };
        Workspace::open(&options).plan(&up_to(Level::Unsafe), &|| {})
    };
    let before = dunce::canonicalize(case.join("before"))?;
    let first = plan(&before);
    let report = Report::new(&first, Mode::DryRun, &before);
    let mut faults: Vec<_> = first.problems.iter().map(|problem| human::problem(report, problem) + "\n").collect();
    faults.extend((first.files_scanned == 0).then(|| "`before/` holds no Terraform file\n".to_owned()));

    let (mut result, mut expected) = (files_under(&before)?, files_under(&before)?);
    for change in first.changes() {
        // A file changes under each name that a symlink gives it.
        let is_link = |name: &PathBuf| dunce::canonicalize(before.join(name)).is_ok_and(|real| real == change.path);
        let names = expected
            .keys()
            .filter(|name| is_link(name))
            .cloned()
            .chain([change.path.strip_prefix(&before)?.to_owned()]);
        result.extend(names.map(|name| (name, change.after.clone())));
    }
    result.retain(|_, file| !file.is_absent());
    // A file that does not change need not be repeated in `after/`.
    expected.extend(files_under(&case.join("after"))?);
    for name in lines(&case.join("deleted.txt"))? {
        faults.extend(
            expected
                .remove(Path::new(&name))
                .is_none()
                .then(|| format!("deleted.txt names {}, which is not in `before/`\n", printable(&name))),
        );
    }
    faults.extend(differences(&expected, &result));
    if faults.is_empty() && first.changes().next().is_some() && plan(saved(&result)?.path()).changes().next().is_some()
    {
        faults.push("a second run changes the result again\n".to_owned());
    }

    let lines = lines(&case.join("findings.txt"))?;
    let left = first.findings().filter(|reported| !reported.is_fixed());
    let left: Vec<_> = left
        .map(|left| (left, format!("{}: {}: {}", left.finding.subject, left.finding.message, left.finding.help())))
        .collect();
    let unexpected = left.iter().filter(|(_, text)| !lines.iter().any(|line| text.contains(line)));
    faults.extend(unexpected.map(|(reported, _)| format!("not in findings.txt: {}", human::finding(report, reported))));
    let absent = lines.iter().filter(|line| !left.iter().any(|(_, text)| text.contains(line.as_str())));
    faults.extend(absent.map(|line| format!("no finding says: {}\n", printable(line))));
    Ok(faults)
}

/// The lines of a list that are not blank. It need not exist.
fn lines(list: &Path) -> Result<Vec<String>> {
    let file = list.exists().then(|| read_source(list)).transpose()?;
    let text = file.as_ref().map(|file| file.text(file.whole())).unwrap_or_default();
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    Ok(lines.filter(|line| !line.is_empty()).map(str::to_owned).collect())
}

/// `dir` need not exist. What `terraform init` left in it is no part of a case.
fn files_under(dir: &Path) -> Result<Files> {
    let mut files = Files::new();
    let entries = WalkDir::new(dir).into_iter().filter_entry(|entry| entry.file_name() != ".terraform");
    for entry in entries.filter(|_| dir.is_dir()) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(dir)?.to_owned(), read_source(&path)?);
        }
    }
    Ok(files)
}

fn saved(files: &Files) -> Result<TempDir> {
    let dir = TempDir::new()?;
    for (name, file) in files {
        let path = dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(dir.path()))?;
        fs::write(path, &file.bytes)?;
    }
    Ok(dir)
}

/// What is wrong with each file of `result`, and each that it lacks.
fn differences(expected: &Files, result: &Files) -> Vec<String> {
    let difference = |name: &PathBuf| {
        let shown = printable(&name.to_string_lossy());
        let [before, after] =
            [expected, result].map(|files| files.get(name).cloned().unwrap_or_else(|| SourceFile::absent(name)));
        let heading = match (before.is_absent(), after.is_absent()) {
            (true, _) => {
                format!("{shown} is there, and should not be; if the codemod is to create it, put it in `after/`")
            }
            (_, true) => format!("{shown} is missing; if the codemod is to delete it, name it in deleted.txt"),
            _ if before.bytes == after.bytes => return None,
            _ => "expected (-) and got (+):".to_owned(),
        };
        let change = FileChange { path: name.clone(), before, after };
        Some(format!("{heading}\n{}", patch::for_terminal(&patch::file_patch(&change, name))))
    };
    expected.keys().chain(result.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(difference).collect()
}
