//! One module partway through a review. Each step gives a new draft, so undoing it is keeping the old one.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use similar::{DiffOp, DiffTag};

use crate::engine::{ChangeSet, FileChange, Reported, suppression};
use crate::finding::{Finding, FindingId, Level, Remedy};
use crate::model::Module;
use crate::report::patch::line_operations;
use crate::rewrite::align;
use crate::syntax::{Body, Item};
use crate::text::{Edit, Location, Problem, SourceFile, Span};
use crate::workspace::{Workspace, on_workers};

#[derive(Clone)]
pub struct Draft<'a> {
    workspace: &'a Workspace,
    repository: PathBuf,
    original: Module,
    current: Module,
    fixed: Vec<Arc<Finding>>,
    /// What is found in `current`, in order.
    left: Vec<Arc<Finding>>,
    skipped: HashSet<FindingId>,
    /// Counts of hunks.
    pub answered: usize,
    pub unanswered: usize,
}

/// One decision.
pub struct Hunk<'a> {
    /// Which of the dialogue's drafts it is in.
    pub index: usize,
    /// Its first finding.
    pub lead: Arc<Finding>,
    pub changes: Vec<FileChange>,
    /// The draft if it is accepted.
    pub result: Draft<'a>,
    /// Where its own findings start among those that `result` has fixed.
    first_fixed: usize,
}

/// Findings with the same decision are asked about together.
#[derive(PartialEq, Eq, Hash)]
enum Decision<'f> {
    SafeGroup(&'f Path, &'f str),
    Alone(FindingId, &'static str),
}

fn decision(finding: &Finding) -> Decision<'_> {
    match finding.fix().and_then(|fix| fix.group.as_deref()) {
        Some(group) if finding.level() == Level::Safe => Decision::SafeGroup(&finding.location.file.path, group),
        _ => Decision::Alone(finding.id(), finding.level().name()),
    }
}

impl Hunk<'_> {
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.result.fixed[self.first_fixed..].iter().map(|finding| &**finding)
    }

    pub fn holds(&self, finding: &Finding) -> bool {
        decision(finding) == decision(&self.lead)
    }
}

impl<'a> Draft<'a> {
    pub fn open(workspace: &'a Workspace, dir: &Path, repository: PathBuf) -> Result<Self, Problem> {
        let original = workspace.load(dir)?;
        let (current, (fixed, left, skipped)) = (original.clone(), Default::default());
        Self { workspace, repository, original, current, fixed, left, skipped, answered: 0, unanswered: 0 }
            .accepting(|_| false)
    }

    fn is_open(&self, finding: &Finding) -> bool {
        finding.fix().is_some() && !self.skipped.contains(&finding.id())
    }

    fn open_findings(&self) -> impl Iterator<Item = &Arc<Finding>> {
        self.left.iter().filter(|finding| self.is_open(finding))
    }

    /// The first finding that is still to be asked about.
    pub fn lead(&self) -> Option<&Arc<Finding>> {
        self.open_findings().next()
    }

    pub fn hunk(&self, index: usize, lead: &Arc<Finding>) -> Result<Hunk<'a>, Problem> {
        let result = self.accepting(|finding| decision(finding) == decision(lead))?;
        if result.fixed.len() == self.fixed.len() {
            return Err(lead.location.problem("a file that this fix depends on changed during the review; run again"));
        }
        let changes = FileChange::between(&self.current, &result.current);
        Ok(Hunk { index, lead: lead.clone(), changes, result, first_fixed: self.fixed.len() })
    }

    /// With the open fixes that `wanted` picks applied.
    pub fn accepting(&self, wanted: impl Fn(&Finding) -> bool + Sync) -> Result<Self, Problem> {
        let (module, skipped) = (&self.current, &self.skipped);
        let accept = |finding: &Finding| wanted(finding) && !skipped.contains(&finding.id());
        let outcome = self.workspace.with_engine(&module.dir, |engine| engine.run(module, &accept))??;
        let mut next = Self { current: outcome.module, left: Vec::new(), ..self.clone() };
        for Reported { finding, left_at } in outcome.findings {
            match left_at {
                Some(location) => next.left.push(Arc::new(Finding { location, ..finding })),
                None => next.fixed.push(Arc::new(finding)),
            }
        }
        next.answered += count_hunks(&next.fixed[self.fixed.len()..]);
        next.unanswered = count_hunks(next.open_findings());
        Ok(next)
    }

    pub fn skipping(&self, unwanted: impl Fn(&Finding) -> bool) -> Self {
        let mut next = self.clone();
        next.skipped.extend(self.open_findings().filter(|finding| unwanted(finding)).map(|finding| finding.id()));
        next.unanswered = count_hunks(next.open_findings());
        next.answered += self.unanswered - next.unanswered;
        next
    }

    /// With a comment that suppresses each of the hunk's findings.
    pub fn ignoring(&self, hunk: &Hunk) -> Result<Self, Problem> {
        let path = &hunk.lead.location.file.path;
        let file = self.current.file(path).filter(|file| !file.is_json());
        let file = file.ok_or_else(|| Problem::new(path, "this file cannot hold a comment; use `--exclude`"))?;
        let comments = self.open_findings().filter(|finding| hunk.holds(finding));
        let comments = comments.map(|finding| suppression::suppress(file, finding));
        let comments: BTreeMap<_, Edit> = comments.map(|edit| ((edit.span, edit.text.clone()), edit)).collect();
        let (commented, shifts) = file.source.splice(comments.values());
        self.rewritten(vec![align::realign(&file.source, commented, &mut vec![shifts])])
    }

    /// With the user's `texts`, if they can be read and bring no finding that only a person could fix.
    pub fn edited(&self, hunk: &Hunk, texts: Vec<Arc<SourceFile>>) -> Result<Self, Problem> {
        let proposed = &hunk.result.current;
        let edited = proposed.with_sources(texts.clone());
        for change in FileChange::between(proposed, &edited) {
            let Some(file) = edited.file(&change.path) else { continue };
            file.problem().cloned().map_or(Ok(()), Err)?;
            on_workers(|| check_expressions(file.body(), &change.before))?;
        }
        let mut next = self.rewritten(texts)?;
        let known: HashSet<_> = self.left.iter().chain(&hunk.result.left).map(|finding| finding.id()).collect();
        if let Some(new) = next.left.iter().find(|finding| finding.fix().is_none() && !known.contains(&finding.id())) {
            return Err(new.location.problem(format!("{}: {}", new.message, new.help())));
        }
        let remaining: HashSet<_> = next.left.iter().map(|finding| finding.id()).collect();
        for finding in hunk.findings().filter(|finding| !remaining.contains(&finding.id())) {
            next.fixed.push(Arc::new(without_edits(finding.clone())));
        }
        Ok(next)
    }

    fn rewritten(&self, texts: Vec<Arc<SourceFile>>) -> Result<Self, Problem> {
        Self { current: self.current.with_sources(texts), answered: self.answered + 1, ..self.clone() }
            .accepting(|_| false)
    }

    pub fn into_plan(self) -> ChangeSet {
        let report = |finding: &Arc<Finding>, is_left: bool| {
            let (finding, now) = (Finding::clone(finding), finding.location.clone());
            let is_original = |text: &Arc<SourceFile>| {
                self.original.file(&text.path).is_some_and(|file| Arc::ptr_eq(&file.source, text))
            };
            let edits_hold = finding.fix().is_none_or(|fix| fix.edits.iter().all(|edit| is_original(&edit.file)));
            let mut finding = if edits_hold { finding } else { without_edits(finding) };
            if let Some(file) = self.original.file(&now.file.path).filter(|_| !is_original(&now.file)) {
                finding.location = traced_back(&now, &file.source);
            }
            Reported { finding, left_at: is_left.then_some(now) }
        };
        let fixed = self.fixed.iter().map(|finding| report(finding, false));
        let findings = fixed.chain(self.left.iter().map(|finding| report(finding, true))).collect();
        let changes = FileChange::between(&self.original, &self.current);
        ChangeSet { dir: self.original.dir, repository: self.repository, changes, findings }
    }
}

fn count_hunks<'f>(findings: impl IntoIterator<Item = &'f Arc<Finding>>) -> usize {
    findings.into_iter().map(|finding| decision(finding)).collect::<HashSet<_>>().len()
}

fn without_edits(mut finding: Finding) -> Finding {
    if let Remedy::Fix(fix) = &mut finding.remedy {
        fix.edits.clear();
    }
    finding
}

/// The outline leaves expressions unread. One that was there before the edit, perhaps in 0.11 syntax, may stay.
fn check_expressions(body: &Body, before: &SourceFile) -> Result<(), Problem> {
    body.items.iter().try_for_each(|item| match item {
        Item::Block(block) => check_expressions(&block.body, before),
        Item::Attribute(attribute) => match attribute.expr() {
            Err(problem) if !before.mentions(&attribute.location().text()) => Err(problem.clone()),
            _ => Ok(()),
        },
    })
}

/// Where `location` was in `original`, found through the lines that the two texts share.
fn traced_back(location: &Location, original: &Arc<SourceFile>) -> Location {
    let [old, new] = [original, &location.file].map(|file| file.bytes.lines_with_terminator().collect::<Vec<_>>());
    let offset = |lines: &[&[u8]], index: usize| lines[..index].iter().map(|line| line.len()).sum::<usize>();
    let operations = line_operations(&old, &new);
    let holder =
        operations.iter().map(DiffOp::as_tag_tuple).find(|(_, _, lines)| lines.contains(&(location.line() - 1)));
    let span = holder.map_or(Span::at(original.bytes.len()), |(tag, old_lines, new_lines)| {
        let was = Span::new(offset(&old, old_lines.start), offset(&old, old_lines.end));
        let within = match tag {
            DiffTag::Equal => Some(location.span.start - offset(&new, new_lines.start)),
            _ => original.slice(was).find(location.file.slice(location.span)),
        };
        within.map_or(was, |at| Span::new(was.start + at, (was.start + at + location.span.len()).min(was.end)))
    });
    Location::new(original, span)
}
