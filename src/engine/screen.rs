//! What every codemod's findings go through before any lands: suppression, selection, and what may not be edited.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::combine::combine;
use super::constraints;
use super::job::Job;
use super::landed::Refusals;
use crate::codemod::{Codemod, crossings};
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Access, Context, Module, Snapshot};
use crate::rewrite::comments;
use crate::rewrite::splice::overlap;
use crate::rewrite::suppression::Suppressions;
use crate::syntax::{File, lexer};
use crate::text::{Edit, Problem, Span, seen_from};

/// What the codemods of `job` see now, less what is suppressed, each with the codemod that saw it.
pub fn findings<'j>(
    job: &'j Job,
    [start, snapshot]: [&Snapshot; 2],
    refusals: &Refusals,
) -> Result<Vec<(Finding, &'j dyn Codemod)>, Problem> {
    let module = snapshot.module(job.dir).map_err(Problem::clone)?;
    let mut screen = Screen { snapshot, module, refusals, suppressions: HashMap::new(), comments: HashMap::new() };
    let (mut findings, crossings) = (Vec::new(), crossings(job.codemods));
    for codemod in job.codemods.iter().map(|codemod| &**codemod) {
        for finding in codemod.find(module, Context { start, crossings: &crossings, ..job.context(snapshot) }) {
            if !job.waiting.is_some_and(|waiting| waiting.holds(finding.module(job.dir), codemod.name())) {
                findings.extend(screen.screened(codemod, finding)?.map(|finding| (finding, codemod)));
            }
        }
    }
    combine(&mut findings);
    // A module with findings about its code must be readable all through: what could not be read may have changed them.
    let is_about_code = findings.iter().any(|(finding, _)| !finding.stands_alone);
    let problem = |file: &Arc<File>| if is_about_code { file.problem().cloned() } else { file.problem_so_far() };
    match module.files.iter().find_map(problem) {
        Some(problem) => Err(problem),
        None => Ok(findings),
    }
}

struct Screen<'s> {
    snapshot: &'s Snapshot,
    module: &'s Module,
    refusals: &'s Refusals,
    suppressions: HashMap<*const File, Suppressions>,
    comments: HashMap<*const File, Vec<Span>>,
}

impl<'s> Screen<'s> {
    fn file(&self, path: &Path) -> Option<&'s File> {
        self.module.file(path).or_else(|| self.snapshot.file(path).ok().map(|file| &**file))
    }

    fn suppressions(&mut self, file: &File) -> &Suppressions {
        self.suppressions.entry(file).or_insert_with(|| Suppressions::of(file))
    }

    fn screened(&mut self, codemod: &dyn Codemod, finding: Finding) -> Result<Option<Finding>, Problem> {
        let mut finding =
            Finding { codemod: codemod.name().to_owned(), cited_from: self.module.dir.clone(), ..finding };
        if let Some(file) = self.file(&finding.location.file.path) {
            // A look at that other module alone would not find it, and its tree would go without it.
            let holds_another = finding.holds_upgrade() && file.source.path.parent() != Some(&self.module.dir);
            let is_passed_over = !file.selected && !holds_another;
            if !codemod.is_refactoring() && (is_passed_over || self.suppressions(file).covers(&finding)) {
                return Ok(None);
            }
            finding.location = file.saved_location(&finding.location);
        }
        let (refusal, doubt) = (self.refusals.reason(&finding), self.refusals.doubt(&finding));
        let Remedy::Fix(fix) = &mut finding.remedy else { return Ok(Some(finding)) };
        if !(codemod.suits_legacy_syntax() || fix.suits_legacy_syntax)
            && self.module.requirements().needs_legacy_syntax()
        {
            let cost = "`required_version` rules out Terraform 0.12 and later, and 0.11 cannot load the new form";
            fix.safety = fix.safety.clone().and_cost(cost);
        }
        let costs = fix.edits.iter().filter_map(|edit| constraints::cost(codemod, edit));
        fix.safety = costs.fold(fix.safety.clone(), Safety::and_cost);
        fix.safety = doubt.into_iter().fold(fix.safety.clone(), Safety::and_cost);
        let obstacle = fix.edits.iter().find_map(|edit| Some((edit, self.obstacle(codemod, edit)?)));
        let obstacle = obstacle
            .or_else(|| Some((overlap(&fix.edits)?, "it would edit the same text twice, so do it by hand".to_owned())));
        match (obstacle, refusal) {
            (Some((edit, obstacle)), _) if codemod.is_refactoring() => {
                return Err(Problem::at(&edit.file, edit.span.start, format!("nothing was changed: {obstacle}")));
            }
            (Some((_, obstacle)), _) => finding.remedy = Remedy::Manual(format!("{}; {obstacle}", fix.summary)),
            (_, Some(reason)) => {
                finding.remedy = Remedy::Manual(format!("not done, as it would {reason}; by hand: {}", fix.summary))
            }
            (None, None) => self.keep_comments(fix),
        }
        Ok(Some(Finding { is_refused: refusal.is_some(), ..finding }))
    }

    /// Guarantees 1, 4 and 5, for one edit.
    fn obstacle(&mut self, codemod: &dyn Codemod, edit: &Edit) -> Option<String> {
        let (path, file) = (&edit.file.path, self.file(&edit.file.path));
        let dir = &self.module.dir;
        let name = || seen_from(dir, path);
        let access =
            if file.is_some_and(|file| file.selected) { Access::Selected } else { self.snapshot.source().access(path) };
        let is_current = file.map_or(edit.file.is_absent(), |file| {
            Arc::ptr_eq(&file.source, &edit.file) || !edit.file.is_absent() && file.source.bytes == edit.file.bytes
        });
        Some(match access {
            _ if file.is_some_and(File::is_json) => format!("do it by hand, as tfmod does not edit JSON ({})", name()),
            Access::Outside => {
                format!("that changes {} too, which is outside the repository, so do it by hand", name())
            }
            Access::Unselected if !codemod.is_refactoring() && !edit.follows => {
                format!(
                    "that changes {} too, which is not among the files to edit, so include that file as well",
                    name()
                )
            }
            _ if !is_current || edit.span.start > edit.span.end || edit.span.end > edit.file.bytes.len() => {
                format!("its edit does not fit the text of {}, so do it by hand", name())
            }
            _ => {
                file.filter(|file| self.suppressions(file).forbids(codemod.name(), edit))?;
                format!(
                    "that changes {}:{}, which a `tfmod:ignore` comment keeps as it is",
                    name(),
                    edit.file.cited_line(edit.span.start)
                )
            }
        })
    }

    fn keep_comments(&mut self, fix: &mut Fix) {
        let paths: BTreeSet<_> =
            fix.edits.iter().filter(|edit| comments::may_hold_one(edit)).map(|edit| edit.file.path.clone()).collect();
        for file in paths.iter().filter_map(|path| self.snapshot.file(path).ok()) {
            let all = self
                .comments
                .entry(&**file)
                .or_insert_with(|| lexer::comments(&file.source, file.source.whole()).collect());
            let rescues = comments::kept(&fix.edits, fix.safety != Safety::Safe, file, all);
            fix.edits.splice(0..0, rescues);
        }
    }
}
