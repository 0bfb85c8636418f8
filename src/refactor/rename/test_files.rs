//! The rename in the files of `terraform test`.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::uses::{Part, Reference, Role, Uses};
use super::{Kind, Rename};
use crate::codemod::Codemod;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Context, Module, normalise};
use crate::syntax::{Block, File, Item, outline_object};
use crate::text::{Location, Problem, SourceFile};

/// A codemod for a stand-in module that holds a repository's test files.
pub struct TestFiles {
    rename: Arc<Rename>,
    /// Every configuration file in the repository.
    configuration: Vec<PathBuf>,
    module_dirs: HashSet<PathBuf>,
}

fn is_test_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(".hcl").or(name.strip_suffix(".json")).unwrap_or_default();
    [".tftest", ".tofutest", ".tfmock"].iter().any(|suffix| stem.ends_with(suffix))
}

impl TestFiles {
    /// The codemod, and the test files under `root` that mention the old name.
    pub fn under(root: &Path, rename: &Arc<Rename>, context: Context) -> Result<(Self, Module), Problem> {
        let unreadable = |path: &Path, error| Problem::new(path, format!("cannot be read: {error}"));
        let mut paths = context.surroundings.files_under(root).map_err(|error| unreadable(root, error))?;
        let mut files = Vec::new();
        for path in paths.iter().filter(|path| is_test_file(path)) {
            let source = context.surroundings.read(path).map_err(|error| unreadable(path, error))?;
            if source.mentions(&rename.old.name) {
                files.push(File::new(SourceFile::new(path, source.bytes.clone()), true));
            }
        }
        paths.retain(|path| crate::syntax::is_configuration(&path));
        let module_dirs = paths.iter().filter_map(|path| path.parent()).map(Path::to_owned).collect();
        Ok((Self { rename: rename.clone(), configuration: paths, module_dirs }, Module::new(root, files, None)))
    }

    /// Whether the module in `dir` has something of its own with the old address. A remote module may.
    fn has_namesake(&self, dir: Option<&Path>, context: Context) -> bool {
        let Some(dir) = dir else { return true };
        let paths = self.configuration.iter().filter(|path| path.parent() == Some(dir));
        let files = paths.filter_map(|path| context.surroundings.read(path).ok()).map(|file| File::new(file, false));
        dir != self.rename.family.home
            && !self.rename.old.declarations(&Module::new(dir, files.collect(), None)).is_empty()
    }

    fn in_file(&self, file: &File, owner: &Path, context: Context) -> Vec<Finding> {
        let rename = &*self.rename;
        let (runs, shared): (Vec<_>, Vec<_>) = file.body().blocks().partition(|block| block.kind() == "run");
        let runs: Vec<_> = runs.into_iter().map(|run| (run, tested_by(run, owner))).collect();
        let mut tested: BTreeSet<_> = runs.iter().map(|(_, dir)| dir.as_deref()).collect();
        tested.extend(runs.is_empty().then_some(Some(owner)));
        let related: Vec<_> = tested.iter().flatten().copied().filter(|dir| rename.family.contains(dir)).collect();
        if related.is_empty() {
            return Vec::new();
        }
        let home = &*rename.family.home;
        let tests_home = related.contains(&home);
        let namesakes: Vec<_> =
            tested.into_iter().filter(|dir| tests_home && self.has_namesake(*dir, context)).collect();

        let mut names: Vec<_> = related.iter().flat_map(|dir| self.in_blocks(&shared, dir)).collect();
        if let Some(name) = names.first().filter(|_| !namesakes.is_empty()) {
            let advice =
                "another module that this file runs may use it too; move it into the `run` blocks that need it";
            return vec![rename.finding(name.clone(), Remedy::Manual(advice.to_owned()))];
        }
        for (run, dir) in &runs {
            names.extend(dir.iter().flat_map(|dir| self.in_blocks(&[run], dir)));
            // The file's own variables are in scope in every run, unless the run's module hides them.
            if rename.old.kind == Kind::Variable && tests_home && dir.as_deref() != Some(home) {
                let scope = if namesakes.contains(&dir.as_deref()) { run.body.block("variables") } else { Some(*run) };
                names.extend(rename.names_in(&Uses::of(scope, &rename.old.name), home));
            }
        }
        let uses = Uses::of(file.body().blocks(), &rename.old.name);
        let home_runs = runs.iter().filter(|(_, dir)| dir.as_deref() == Some(home)).map(|(run, _)| run.label(0));
        let home_runs: HashSet<_> = home_runs.collect();
        names.extend(uses.references.iter().filter_map(|reference| self.output_of_run(reference, &home_runs)));

        let mut findings: Vec<_> = uses.unparsed.iter().map(|code| rename.unparsed(code)).collect();
        let edits = rename.edits(&mut names);
        if let Some(first) = names.first() {
            let fix = Fix::new(rename.instruction(edits.len()), edits, Safety::Safe);
            findings.push(rename.finding(first.clone(), Remedy::Fix(fix)));
        }
        findings
    }

    /// The old name in `blocks`, when the module under test is the one in `dir`.
    fn in_blocks(&self, blocks: &[&Block], dir: &Path) -> Vec<Location> {
        let Rename { old, family, .. } = &*self.rename;
        let uses = Uses::of(blocks.iter().copied(), &old.name);
        let mut names = self.rename.names_in(&uses, dir);
        let nested = blocks.iter().flat_map(|block| block.body.blocks());
        for block in blocks.iter().copied().chain(nested) {
            let keys = |block: &Block| block.body.named(&old.name).map(Item::name_location).collect::<Vec<_>>();
            match (&old.kind, block.kind()) {
                (Kind::Variable, "variables") if dir == family.home => names.extend(keys(block)),
                (Kind::Variable, "variable") if dir == family.home && block.label(0) == old.name => {
                    names.extend(old.kind.declared_in(block).into_iter().map(|(name, _)| name));
                }
                (Kind::Output, "override_module") => {
                    let is_home = |target: &Reference| {
                        target.role == Role::Object && family.at_home(dir, &target.parts).is_some_and(<[_]>::is_empty)
                    };
                    let outputs = block.body.attribute("outputs").and_then(outline_object);
                    let outputs = outputs.filter(|_| Uses::of([block], "module").references.iter().any(is_home));
                    names.extend(outputs.iter().flat_map(keys));
                }
                _ => {}
            }
        }
        names
    }

    /// The name in `run.setup.old`.
    fn output_of_run(&self, reference: &Reference, home_runs: &HashSet<&str>) -> Option<Location> {
        let old = &self.rename.old;
        let [root, Part { name: Some(run), .. }, output, ..] = &reference.parts[..] else { return None };
        let is_ours = old.kind == Kind::Output && root.is("run") && home_runs.contains(run.as_str());
        (is_ours && output.name.as_ref() == Some(&old.name)).then(|| output.location.clone())
    }

    /// JSON tests are not outlined, so any use of the whole word counts.
    fn in_json(&self, file: &File) -> Option<Finding> {
        let is_in_name = |c: char| c.is_alphanumeric() || "_-".contains(c);
        let mut sections = file.body().attributes();
        let section =
            sections.find(|it| it.value_text().split(|c| !is_in_name(c)).any(|w| w == self.rename.old.name))?;
        Some(self.rename.in_json(section.location()))
    }
}

/// The directory of the module that `run` tests, or none for a remote one.
fn tested_by(run: &Block, owner: &Path) -> Option<PathBuf> {
    let Some(module) = run.body.block("module") else { return Some(owner.to_owned()) };
    let source = module.body.attribute("source")?.string()?;
    source.starts_with('.').then(|| normalise(&owner.join(source)))
}

impl Codemod for TestFiles {
    fn name(&self) -> &str {
        self.rename.name()
    }

    fn summary(&self) -> &str {
        self.rename.summary()
    }

    fn explanation(&self) -> String {
        self.rename.explanation()
    }

    fn triggers(&self) -> Vec<String> {
        self.rename.triggers()
    }

    fn find(&self, tests: &Module, context: Context) -> Vec<Finding> {
        let in_file = |file: &Arc<File>| {
            let owner = file.source.path.ancestors().find(|dir| self.module_dirs.contains(*dir))?;
            Some(match file.is_json() {
                true => self.rename.family.contains(owner).then(|| self.in_json(file))?.into_iter().collect(),
                false => self.in_file(file, owner, context),
            })
        };
        tests.files.iter().filter_map(in_file).flatten().collect()
    }
}
