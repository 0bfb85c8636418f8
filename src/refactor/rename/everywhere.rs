//! A rename as one of many. A refusal is a finding, and modules that get a variable from the same Terragrunt key go together.

use std::path::{Path, PathBuf};

use super::{Rename, declarations, key};
use crate::codemod::Codemod;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Context, Kind, Module};
use crate::prose::count;
use crate::references::launched::{LaunchedInputs, Surveys};
use crate::text::{Edit, Location, seen_from};

impl Rename {
    /// Nothing, if no selected file of the module in `dir` declares the old address.
    pub fn among_others(&self, dir: &Path, context: Context) -> Option<Finding> {
        // Every finding stands here, since one in a file that is not selected would be dropped.
        let home = context.snapshot.module(dir).ok()?;
        let is_open = |keys| key::is_open(&self.lineage(home, context), &self.old, keys, context);
        let at = self.declared_in(home).filter(|_| self.keys.as_ref().is_none_or(is_open))?;
        let finding = |remedy| self.finding(at.clone(), remedy);
        let mut sharers = self.sharers(dir, context);
        sharers.retain(|other| other.as_path() < dir);
        if let Some(leader) = sharers.into_iter().find(|other| self.sharers(other, context).iter().any(|it| it == dir))
        {
            let advice =
                format!("it shares a Terragrunt input with {}, and is renamed only with that", seen_from(dir, &leader));
            return Some(Finding { partners: vec![leader], ..finding(Remedy::Manual(advice)) });
        }

        let group = self.group_of(dir, context);
        let (mut fixes, mut notes, mut obstacles) = (Vec::new(), Vec::new(), Vec::new());
        for module in group.iter().filter_map(|dir| context.snapshot.module(dir).ok()) {
            if let Err(problem) = self.check_start(module, context) {
                let line = problem.line.map(|line| format!(":{line}")).unwrap_or_default();
                obstacles.push(format!("at {}{line}, {}", seen_from(dir, &problem.path), problem.message));
                continue;
            }
            for found in self.findings(module, context, &group) {
                match found.remedy {
                    Remedy::Manual(advice) => obstacles.push(format!("at {}, {advice}", found.location.seen_from(dir))),
                    Remedy::Fix(fix) => {
                        fixes.push(fix);
                        notes.extend(found.notes.into_iter().filter(|_| module.dir == dir));
                    }
                }
            }
        }
        Some(match obstacles.split_first() {
            Some((first, rest)) => Finding { notes: rest.to_vec(), ..finding(Remedy::Manual(first.clone())) },
            None => Finding { notes, ..finding(Remedy::Fix(self.joined(fixes)?)) },
        })
    }

    fn declared_in(&self, module: &Module) -> Option<Location> {
        declarations(module, &self.old)
            .into_iter()
            .find(|name| module.file(&name.file.path).is_some_and(|file| file.selected))
    }

    /// The other modules to be renamed in that get the variable from a key that the one in `dir` gets it from.
    fn sharers(&self, dir: &Path, context: Context) -> Vec<PathBuf> {
        if self.old.kind() != Kind::Variable {
            return Vec::new();
        }
        let inputs = LaunchedInputs::of(context.snapshot, &Surveys::default(), dir, self.old.name(), &|_| false).inputs;
        let mut dirs: Vec<_> =
            inputs.iter().flat_map(|input| &input.shared_with).filter_map(|unit| unit.module()).collect();
        dirs.sort();
        dirs.dedup();
        dirs.retain(|dir| context.snapshot.module(dir).is_ok_and(|module| self.declared_in(module).is_some()));
        dirs.into_iter().map(Path::to_owned).collect()
    }

    /// `dir`, its sharers, and theirs.
    fn group_of(&self, dir: &Path, context: Context) -> Vec<PathBuf> {
        let (mut group, mut next) = (vec![dir.to_owned()], 0);
        while let Some(member) = group.get(next) {
            let mut sharers = self.sharers(member, context);
            sharers.retain(|sharer| !group.contains(sharer));
            group.extend(sharers);
            next += 1;
        }
        group
    }

    fn joined(&self, fixes: Vec<Fix>) -> Option<Fix> {
        let summary = match fixes.len().checked_sub(1)? {
            0 => fixes.first()?.summary.clone(),
            others => {
                format!("write `{}` here and in {} with the same input", self.new.name(), count(others, "other module"))
            }
        };
        let mut costs = Vec::new();
        for fix in &fixes {
            if let Safety::Unsafe { cost } = &fix.safety
                && !costs.contains(cost)
            {
                costs.push(cost.clone());
            }
        }
        let edits = fixes.into_iter().flat_map(|fix| fix.edits).map(|edit| Edit { follows: true, ..edit }).collect();
        let fix = Fix::new(summary, edits, costs.into_iter().fold(Safety::Safe, Safety::and_cost));
        Some(Fix { retires: self.keys.is_none().then(|| self.old.to_string()), suits_legacy_syntax: true, ..fix })
    }
}
