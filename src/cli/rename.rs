use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result, ensure};

use super::apply::LandingArgs;
use super::prompt;
use crate::codemod::Codemod;
use crate::engine::{ChangeSet, Engine, FileChange, Plan, Reported, up_to};
use crate::finding::Level;
use crate::model::Inputs;
use crate::refactor::rename::{Address, Rename, TestFiles};
use crate::syntax::File;
use crate::text::{Problem, SourceFile};
use crate::workspace::{Options, Workspace, marked_root, read_variable_file};

const EXAMPLES: &str = "\
Examples:
  tfmod rename aws_instance.web app --dry-run
  tfmod rename module.vpc module.network envs/prod
  tfmod rename var.region location modules/app";

/// Rename a resource, data source, module call, local, variable or output, with everything that refers to it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// TYPE.NAME, data.TYPE.NAME, module.NAME, local.NAME, var.NAME or output.NAME
    old: String,

    /// The new name, alone or as a whole address
    new: String,

    /// The module that declares it; its repository is searched for callers
    #[arg(default_value = ".")]
    path: PathBuf,

    /// Variable values, for --verify
    #[arg(long = "var-file", value_name = "FILE")]
    var_files: Vec<PathBuf>,

    #[command(flatten)]
    landing: LandingArgs,
}

pub fn run(mut args: Args) -> Result<u8> {
    // The prompt works module by module, so it must come before the modules' plans are joined.
    let asks = std::mem::take(&mut args.landing.interactive);
    let old = Address::parse(&args.old).map_err(Error::msg)?;
    let new = old.renamed(&args.new).map_err(Error::msg)?;
    let home = dunce::canonicalize(&args.path).with_context(|| format!("{} cannot be read", args.path.display()))?;
    ensure!(home.is_dir(), "{} is a file; give the directory of its module", args.path.display());
    let working_dir = super::output::working_directory()?;
    let root = marked_root(&home).unwrap_or(if home.starts_with(&working_dir) { &working_dir } else { &home });

    let var_files = args.var_files.iter().map(|path| read_variable_file(path)).collect::<Result<_, _>>()?;
    let options = Options { inputs: Inputs { var_files, ..Inputs::default() }, ..Options::default() };

    let survey = open(root, [&home], options.clone());
    let (rename, tests) = match prepare(&survey, root, &home, old, new) {
        Ok(prepared) => prepared,
        Err(problem) => {
            // A mistake in `tfmod.hcl` leaves no modules, and is then the real cause.
            let causes = if survey.module_count() == 0 { args.landing.plan(&survey).problems } else { Vec::new() };
            let problems = if causes.is_empty() { vec![problem] } else { causes };
            return args.landing.land(&survey, Plan { problems, ..Plan::default() });
        }
    };
    let workspace = open(root, rename.dirs(), Options { codemods: vec![rename.clone()], ..options });
    let mut plan = args.landing.plan(&workspace);
    let can_land = plan.findings().chain(&tests.findings).all(|reported| reported.finding.fix().is_some());
    if asks && can_land && prompt::review(&workspace, &mut plan, Level::Safe)?.is_break() {
        return Ok(super::apply::interrupted());
    }
    let mut test_plan = Plan { change_sets: vec![tests], ..Plan::default() };
    workspace.settle(&mut test_plan);
    plan.change_sets.extend(test_plan.change_sets);
    plan.problems.extend(test_plan.problems);
    args.landing.land(&workspace, all_or_nothing(plan, &workspace, &rename, &home))
}

/// The repository. Files that are ignored or excluded still break if a rename leaves them out, so they are included.
fn open<'d>(root: &Path, dirs: impl IntoIterator<Item = &'d PathBuf>, options: Options) -> Workspace {
    let entries = dirs.into_iter().flat_map(|dir| dir.read_dir().into_iter().flatten().flatten());
    let files = entries.filter(|entry| crate::syntax::is_configuration(entry.file_name().as_ref()));
    let paths = files.map(|file| file.path()).filter(|path| !path.is_dir()).chain([root.to_owned()]).collect();
    Workspace::open(&Options { paths, excludes: vec!["!*".to_owned()], ..options })
}

/// The rename, and its plan for the test files, which belong to no module.
fn prepare(
    survey: &Workspace,
    root: &Path,
    home: &Path,
    old: Address,
    new: Address,
) -> Result<(Arc<Rename>, ChangeSet), Problem> {
    let module = survey.load(home)?;
    survey.with_engine(home, |Engine { context, .. }| {
        let rename = Arc::new(Rename::new(old, new, &module, context)?);
        let (codemod, tests) = TestFiles::under(root, &rename, context)?;
        let outcome = Engine { codemods: &[Arc::new(codemod)], context }.run(&tests, &up_to(Level::Safe))?;
        let changes = FileChange::between(&tests, &outcome.module);
        Ok((rename, ChangeSet { dir: tests.dir, repository: root.to_owned(), changes, findings: outcome.findings }))
    })?
}

/// One plan for all modules, so that they land together. If any part is left undone, it holds only the reasons.
fn all_or_nothing(mut plan: Plan, workspace: &Workspace, rename: &Rename, home: &Path) -> Plan {
    // A mistake in a module that names no path to this one is harmless. What could not be read may hide a caller.
    plan.problems.retain(|Problem { path, line, .. }| {
        let is_in_code = line.is_some() && crate::syntax::is_configuration(&path);
        !is_in_code || rename.dirs().any(|dir| path.parent() == Some(dir))
    });
    let is_held_back = plan.findings().any(|reported| !reported.is_fixed());
    if plan.problems.is_empty() && !is_held_back {
        let results = plan.changes().map(|change| (&*change.path, &*change.after.bytes)).collect();
        let left_out = rename.dirs().find_map(|dir| check_done(dir, &results, workspace, rename).err());
        plan.problems.extend(left_out);
    }

    let modules = std::mem::take(&mut plan.change_sets);
    let repository = marked_root(home).unwrap_or(home).to_owned();
    let mut whole = ChangeSet { dir: home.to_owned(), repository, changes: Vec::new(), findings: Vec::new() };
    for module in modules {
        whole.changes.extend(module.changes);
        whole.findings.extend(module.findings);
    }
    if is_held_back || !plan.problems.is_empty() {
        whole.changes.clear();
        whole.findings.retain(|reported| !reported.is_fixed());
        for Reported { finding, left_at } in &mut whole.findings {
            *left_at = Some(finding.location.clone());
            finding.notes.push("nothing was renamed, as a rename is done whole or not at all".to_owned());
        }
    }
    plan.change_sets.push(whole);
    plan
}

/// Checks that nothing is left to rename in the module in `dir` once the files hold `results`.
fn check_done(
    dir: &Path,
    results: &HashMap<&Path, &[u8]>,
    workspace: &Workspace,
    rename: &Rename,
) -> Result<(), Problem> {
    let before = workspace.load(dir)?;
    let result = |file: &Arc<File>| {
        let bytes = results.get(&*dunce::canonicalize(&file.source.path).ok()?)?;
        Some(SourceFile::new(&file.source.path, *bytes))
    };
    let after = before.with_sources(before.files.iter().filter_map(result));
    let findings = workspace.with_engine(dir, |engine| rename.find(&after, engine.context))?;
    match findings.iter().find(|finding| finding.fix().is_some()) {
        Some(kept) => {
            Err(kept.location.problem("nothing was renamed, as a `tfmod:ignore` comment keeps this as it is"))
        }
        None => Ok(()),
    }
}
