//! The text of a pull request: what changes and why, then what is left for a person.

use std::collections::BTreeMap;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::marker::BODY_BYTES;
use crate::engine::Reported;
use crate::finding::Finding;
use crate::prose::{count, cut_after};
use crate::report::{Report, markdown, upgrades};
use crate::text::Problem;

/// What the lists may take. The rest is for headings, markers and people's own notes.
const LISTS_BYTES: usize = BODY_BYTES - 6_000;
/// Characters that are shown of one message.
const MESSAGE_LENGTH: usize = 600;
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

const FOOTER: &str = "---\n\ntfmod read the code and did not run Terraform, so check the plan before merging. \
    It keeps this pull request up to date until someone else commits to the branch. \
    Close it to decline, and it will not come back.";

pub struct Description<'a> {
    pub report: Report<'a>,
    /// The URL that a path is added to, to show that file as it was read.
    pub files_url: String,
    /// The words after `tfmod`, for a bulk edit.
    pub command: Option<&'a str>,
}

struct List {
    heading: &'static str,
    items: Vec<String>,
}

impl Description<'_> {
    pub fn render(&self) -> String {
        let plan = self.report.plan;
        let (fixed, left): (Vec<_>, Vec<_>) = plan.findings().partition(|reported| reported.is_fixed());
        let (risky, safe): (Vec<_>, Vec<_>) = fixed.iter().partition(|reported| reported.finding.cost().is_some());
        let held = upgrades::rows(self.report).into_iter().filter(|row| row.state != upgrades::READY).map(|row| {
            let root = markdown::code(&shortened(&self.report.portable(&row.upgrade.root)));
            let (provider, to, status) = (row.upgrade.provider, row.upgrade.to, row.status);
            format!("- [ ] **Not upgraded to {provider} {to}:** {root}, {}\n", self.prose(&status))
        });
        let tasks = left.iter().filter(|reported| !reported.finding.waits).map(|reported| self.task(&reported.finding));
        let unread = plan.problems.iter().map(|problem| self.unread(problem));
        let unchecked = plan.unchecked.iter().map(|line| format!("- [ ] **Not checked:** {}\n", self.prose(line)));
        let tasks: Vec<_> = held.chain(tasks).chain(unread).chain(unchecked).collect();

        let (findings, files) = (count(fixed.len(), "finding"), count(plan.changes().count(), "file"));
        let mut text = match self.command {
            Some(words) => {
                format!("This runs {}, which changes {files}.", markdown::code(&shortened(&format!("tfmod {words}"))))
            }
            None => format!("This fixes {findings} in {files}."),
        };
        if !risky.is_empty() {
            text += &format!(" **It includes {}; read each cost.**", count(risky.len(), "unsafe change"));
        }
        if !tasks.is_empty() {
            text += &format!(" It leaves {} for a person.", count(tasks.len(), "task"));
        }
        let lists = [
            List { heading: "Unsafe changes", items: self.changes(&risky) },
            List { heading: "Safe changes", items: self.changes(&safe) },
            List { heading: "Left for a person", items: tasks },
        ];
        format!("{text}\n\n{}{FOOTER}", fit(&lists))
    }

    /// An item for each change. Those with the same reasons follow one another, under one statement of them.
    fn changes(&self, changes: &[&Reported]) -> Vec<String> {
        let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for Reported { finding, .. } in changes {
            let heading = format!("- {}\n{}", markdown::code(&shortened(&finding.codemod)), self.reasons(finding));
            let item = format!("  - {} → {}\n", self.found(finding), self.prose(finding.help()));
            groups.entry(heading).or_default().push(item);
        }
        let headed = |(heading, mut items): (String, Vec<String>)| {
            items[0].insert_str(0, &heading);
            items
        };
        groups.into_iter().flat_map(headed).collect()
    }

    fn task(&self, finding: &Finding) -> String {
        let action = match finding.fix() {
            Some(_) => "Held back as unsafe",
            None if finding.is_only_information() => "For information",
            None => "To do",
        };
        format!(
            "- [ ] {}\n  **{action}:** {}\n{}",
            self.found(finding),
            self.prose(finding.help()),
            self.reasons(finding)
        )
    }

    fn unread(&self, problem: &Problem) -> String {
        let (link, message) = (self.link(&problem.path, problem.line), self.prose(&problem.message));
        format!("- [ ] {link}: {message}\n  Nothing was changed in this module.\n")
    }

    fn reasons(&self, finding: &Finding) -> String {
        let known =
            [("Cost", finding.cost()), ("Before", finding.today.as_deref()), ("Evidence", finding.evidence.as_deref())];
        let all = known.into_iter().chain(finding.notes.iter().map(|note| ("Note", Some(note.as_str()))));
        all.filter_map(|(name, text)| Some(format!("  **{name}:** {}\n", self.prose(text?)))).collect()
    }

    fn found(&self, finding: &Finding) -> String {
        let link = self.link(&finding.location.file.path, Some(finding.location.line()));
        format!("{link} {}: {}", markdown::code(&shortened(&finding.subject)), self.prose(&finding.message))
    }

    fn link(&self, path: &Path, line: Option<usize>) -> String {
        // The forge shows a symlink's target as its text, so the lines are in the file that it leads to.
        let real = dunce::canonicalize(path).ok().filter(|real| real.starts_with(self.report.base));
        let path = self.report.relative(real.as_deref().unwrap_or(path));
        let encoded = path.iter().map(|part| format!("/{}", percent_encode(part.as_encoded_bytes(), ESCAPED_IN_PATHS)));
        let [number, anchor] = [":", "#L"].map(|sign| line.map(|line| format!("{sign}{line}")).unwrap_or_default());
        let label = markdown::code(&format!("{}{number}", path.to_string_lossy()));
        format!("[{label}]({}{}{anchor})", self.files_url, encoded.collect::<String>())
    }

    /// The clone's path differs in every run, so with it the text would never stay the same.
    fn prose(&self, message: &str) -> String {
        markdown::prose(&shortened(&message.replace(&*self.report.base.to_string_lossy(), ".")))
    }
}

fn shortened(text: &str) -> String {
    cut_after(text, MESSAGE_LENGTH)
}

/// The lists within their limit. Safe changes give way first, as the diff shows them, and unsafe ones last.
fn fit(lists: &[List; 3]) -> String {
    let [risky, safe, tasks] = lists;
    let needs = |list: &List| list.items.iter().map(String::len).sum::<usize>();
    let reserve = |list: &List| needs(list).min(LISTS_BYTES / 5);
    let for_risky = needs(risky).min(LISTS_BYTES - reserve(tasks) - reserve(safe));
    let for_tasks = needs(tasks).min(LISTS_BYTES - for_risky - reserve(safe));
    [risky.render(for_risky), safe.render(LISTS_BYTES - for_risky - for_tasks), tasks.render(for_tasks)].concat()
}

impl List {
    fn render(&self, mut room: usize) -> String {
        if self.items.is_empty() {
            return String::new();
        }
        let fits = |item: &&String| room.checked_sub(item.len()).map(|rest| room = rest).is_some();
        let shown: Vec<_> = self.items.iter().take_while(fits).map(String::as_str).collect();
        let rest = match self.items.len() - shown.len() {
            0 => String::new(),
            more => format!("\n{more} more did not fit here. `tfmod check` on the default branch lists them all.\n"),
        };
        format!("### {}\n\n{}{rest}\n", self.heading, shown.concat())
    }
}
