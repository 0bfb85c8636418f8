//! Collects one file's findings.

use bstr::ByteSlice;

use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::Resource;
use crate::prose::count;
use crate::syntax::{Block, File};
use crate::text::{Edit, Location};

/// One kind of old syntax that has a safe rewrite.
#[derive(PartialEq)]
pub struct Rule {
    pub message: &'static str,
    pub today: &'static str,
    pub instruction: &'static str,
}

/// From 0.12 on.
pub const REJECTED: &str = "Terraform rejects it";
pub const REMOVED: &str = "Terraform 0.15 and later reject it";
pub const DEPRECATED: &str = "Terraform warns about it";

const SUPPRESSION: &str = "tfmod:ignore";

pub struct Notes<'m> {
    /// An old file has dozens of each kind, so each kind is one finding. A suppression needs one for each place.
    merges: bool,
    has_suppressions: bool,
    block: Option<&'m Block>,
    merged: Vec<Merged>,
    findings: Vec<Finding>,
}

struct Merged {
    rule: &'static Rule,
    first: Location,
    places: usize,
    edits: Vec<Edit>,
}

impl<'m> Notes<'m> {
    pub fn new(file: &File) -> Self {
        let has_suppressions = file.source.mentions(SUPPRESSION);
        Self { merges: !has_suppressions, has_suppressions, block: None, merged: Vec::new(), findings: Vec::new() }
    }

    /// What is noted from now on is in this top-level block.
    pub fn enter(&mut self, block: &'m Block) {
        if self.has_suppressions {
            let start = self.block.map_or(0, |previous| previous.braces.end);
            let reach = &block.file.bytes[start..block.file.next_line_start(block.braces.end - 1)];
            self.merges = !reach.contains_str(SUPPRESSION);
        }
        self.block = Some(block);
    }

    /// How often `rule` has been noted.
    pub fn places(&self, rule: &Rule) -> usize {
        let merged = self.merged.iter().find(|merged| merged.rule == rule).map_or(0, |merged| merged.places);
        merged + self.findings.iter().filter(|finding| finding.message == rule.message).count()
    }

    fn subject(&self, location: &Location) -> String {
        self.block.map_or_else(|| location.file.name().into_owned(), |block| Resource::new(block).address().into())
    }

    /// Notes a safe rewrite, unless it has no edits.
    pub fn fix(&mut self, rule: &'static Rule, location: Location, edits: Vec<Edit>) {
        if edits.is_empty() {
            return;
        }
        if !self.merges {
            let fix = Fix { group: Some(rule.message.to_owned()), ..Fix::new(rule.instruction, edits, Safety::Safe) };
            return self.findings.push(rule.finding(&self.subject(&location), location, fix));
        }
        match self.merged.iter_mut().find(|merged| merged.rule == rule) {
            Some(merged) => {
                merged.places += 1;
                if location.span < merged.first.span {
                    merged.first = location;
                }
                merged.edits.extend(edits);
            }
            None => self.merged.push(Merged { rule, first: location, places: 1, edits }),
        }
    }

    /// Notes a rewrite that rests on a schema, which may leave doubt.
    pub fn fix_if(&mut self, safety: Safety, rule: &'static Rule, location: Location, edits: Vec<Edit>) {
        match safety {
            Safety::Safe => self.fix(rule, location, edits),
            _ => self.findings.push(rule.finding(
                &self.subject(&location),
                location,
                Fix::new(rule.instruction, edits, safety),
            )),
        }
    }

    pub fn manual(&mut self, location: Location, message: impl Into<String>, advice: impl Into<String>) {
        self.findings.push(Finding::new(self.subject(&location), location, message, Remedy::Manual(advice.into())));
    }

    pub fn into_findings(self) -> Vec<Finding> {
        let finding = |Merged { rule, first, places, edits }| {
            let summary = match places {
                1 => rule.instruction.to_owned(),
                _ => format!("{}, here and in {}", rule.instruction, count(places - 1, "other place")),
            };
            rule.finding(&first.file.name(), first.clone(), Fix::new(summary, joined(edits), Safety::Safe))
        };
        self.findings.into_iter().chain(self.merged.into_iter().map(finding)).collect()
    }
}

/// Makes one edit of the insertions at each place. The engine would take the two `floor(` of `a / b / c` for a repeat.
fn joined(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|later, earlier| {
        let is_same_place = later.span.is_empty() && later.span == earlier.span;
        if is_same_place {
            earlier.text += &later.text;
        }
        is_same_place
    });
    edits
}

impl Rule {
    fn finding(&self, subject: &str, location: Location, fix: Fix) -> Finding {
        Finding::new(subject, location, self.message, Remedy::Fix(fix)).with_today(self.today)
    }
}
