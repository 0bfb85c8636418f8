use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::codemod_args::{CodemodArgs, about_a_name};
use super::output;
use crate::engine::{FileChange, Plan, up_to};
use crate::finding::Level;
use crate::report::{Mode, Report, human, patch, printable};
use crate::text::SourceFile;
use crate::workspace::{Options, Workspace, read_source, selection};

/// Run the codemods in a directory on its before-and-after cases
///
/// A case is a directory with `before/`, which holds Terraform files, and `after/`, which holds the same files as the
/// codemods should leave them, unsafe fixes included. With no `after/`, nothing may change. Each line of the case's
/// `findings.txt` must be part of a finding that is left for a person, and with no such file none may be left.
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
    let (before, after) = (dunce::canonicalize(case.join("before"))?, case.join("after"));
    let expected = if after.is_dir() { &after } else { &before };
    let first = plan(&before);
    let report = Report::new(&first, Mode::DryRun, &before);
    let mut faults: Vec<_> = first.problems.iter().map(|problem| human::problem(report, problem) + "\n").collect();
    faults.extend((first.files_scanned == 0).then(|| "`before/` holds no Terraform file\n".to_owned()));
    faults.extend(differences(&first, &before, expected)?);
    if faults.is_empty() && plan(expected).changes().next().is_some() {
        faults.push("a second run changes the result again\n".to_owned());
    }

    let listed = case.join("findings.txt");
    let listed = listed.exists().then(|| read_source(&listed)).transpose()?;
    let listed = listed.as_ref().map(|file| file.text(file.whole())).unwrap_or_default();
    let lines: Vec<_> =
        listed.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let left = first.findings().filter(|reported| !reported.is_fixed());
    let left: Vec<_> = left
        .map(|left| (left, format!("{}: {}: {}", left.finding.subject, left.finding.message, left.finding.help())))
        .collect();
    let unexpected = left.iter().filter(|(_, text)| !lines.iter().any(|line| text.contains(line)));
    faults.extend(unexpected.map(|(reported, _)| format!("not in findings.txt: {}", human::finding(report, reported))));
    let absent = lines.iter().filter(|line| !left.iter().any(|(_, text)| text.contains(*line)));
    faults.extend(absent.map(|line| format!("no finding says: {}\n", printable(line))));
    Ok(faults)
}

/// A patch from what is expected to what the codemods give, for each file where they differ.
fn differences(plan: &Plan, before: &Path, expected: &Path) -> Result<Vec<String>> {
    let changed: BTreeMap<_, _> = plan.changes().map(|change| (change.path.as_path(), change.after.clone())).collect();
    let mut patches = Vec::new();
    for entry in WalkDir::new(before).sort_by_file_name() {
        let entry = entry?;
        let name = entry.path().strip_prefix(before)?;
        let wanted = expected.join(name);
        // A file that does not change need not be repeated in `after/`.
        let (result, wanted) = match (changed.get(entry.path()), wanted.is_file()) {
            (None, false) => continue,
            (None, true) => (read_source(entry.path())?, read_source(&wanted)?),
            (Some(result), true) => (result.clone(), read_source(&wanted)?),
            (Some(result), false) => (result.clone(), SourceFile::new(wanted, "")),
        };
        if wanted.bytes != result.bytes {
            let change = FileChange { path: name.to_owned(), before: wanted, after: result };
            patches
                .push(format!("expected (-) and got (+):\n{}", patch::for_terminal(&patch::file_patch(&change, name))));
        }
    }
    Ok(patches)
}
