//! The fixes that an attempt applied, and which of them to refuse when the result breaks a guarantee.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::job::Job;
use crate::codemod::Codemod;
use crate::finding::{Finding, FindingId, Fix};
use crate::model::{Address, Declaration, Snapshot};
use crate::text::{Edit, Location, Problem};

pub const NEVER_SETTLES: &str = "be found again each time that it is applied; a step must stop matching its own result";

/// A fix that has landed this often is taken to be running away, whatever limit it meets first.
const SUSPECT_REPEATS: usize = 8;

pub struct Landed<'a> {
    pub job: &'a Job<'a>,
    pub codemod: &'a dyn Codemod,
    pub id: FindingId,
    subject: String,
    location: Location,
    /// Each with the declaration that it is in.
    pub edits: Vec<(Edit, Option<Address>)>,
}

impl<'a> Landed<'a> {
    pub fn new(job: &'a Job<'a>, codemod: &'a dyn Codemod, finding: &Finding, fix: &Fix, snapshot: &Snapshot) -> Self {
        let holder =
            |edit: &Edit| Some(Declaration::at(snapshot.file(&edit.file.path).ok()?, edit.span.start)?.address);
        let edits = fix.edits.iter().map(|edit| (edit.clone(), holder(edit))).collect();
        Self {
            job,
            codemod,
            id: finding.id(),
            subject: finding.subject.clone(),
            location: finding.location.clone(),
            edits,
        }
    }

    pub fn is_running_away(&self, landed: &[Self]) -> bool {
        landed.iter().filter(|other| other.id == self.id).take(SUSPECT_REPEATS).count() == SUSPECT_REPEATS
    }

    fn edits_in<'e>(&'e self, dir: &'e Path) -> impl Iterator<Item = &'e (Edit, Option<Address>)> {
        self.edits.iter().filter(move |(edit, _)| edit.file.path.parent() == Some(dir))
    }

    fn touches(&self, dir: &Path, address: &Address) -> bool {
        self.edits_in(dir).any(|(_, holder)| self.subject == **address || holder.as_ref() == Some(address))
    }

    /// Whether it may have made the declaration.
    fn spells(&self, dir: &Path, address: &Address) -> bool {
        let (typed, label) = (format!("\"{}\"", address.type_name()), format!("\"{}\"", address.name()));
        let declares = |text: &str| text.contains(&label) && (address.type_name().is_empty() || text.contains(&typed));
        self.edits_in(dir).any(|(edit, _)| edit.text.contains(&**address) || declares(&edit.text))
    }

    fn writes(&self, word: &str) -> bool {
        self.edits.iter().any(|(edit, _)| has_word(edit.text.as_bytes(), word))
    }

    fn erases(&self, word: &str) -> bool {
        self.edits.iter().any(|(edit, _)| has_word(edit.file.slice(edit.span), word))
    }
}

/// The fixes whose result a user's codemod that was named earlier went on to change. Run in turn, they would not meet.
pub fn fed_back(landed: &[Landed]) -> Vec<Breach> {
    let rank = |fix: &Landed| fix.job.codemods.iter().position(|codemod| codemod.name() == fix.codemod.name());
    let mut by_subject: HashMap<_, Vec<usize>> = HashMap::new();
    let mut breaches = Vec::new();
    for (index, fix) in
        landed.iter().enumerate().filter(|(_, fix)| fix.job.codemods.len() > 1 && fix.codemod.origin().is_some())
    {
        let (earlier, name) = (by_subject.entry((fix.job.dir, &fix.subject)).or_default(), fix.location.text());
        let fed = earlier.iter().filter(|&&other| {
            rank(&landed[other]) > rank(fix) && landed[other].writes(&name) && !landed[other].erases(&name)
        });
        let reason = || {
            format!(
                "write `{name}`, which `{}` then changes again; run the two one after the other",
                fix.codemod.name()
            )
        };
        breaches.extend(fed.map(|&other| Breach::of(Culprit::Fix(other), reason())));
        earlier.push(index);
    }
    breaches
}

/// Whether `word` stands in `text`, and not as the end or the start of a longer name.
fn has_word(text: &[u8], word: &str) -> bool {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let stands_alone = |at: usize| {
        !text[..at].last().is_some_and(|byte| is_in_name(byte) || *byte == b'.')
            && !text.get(at + word.len()).is_some_and(is_in_name)
    };
    !word.is_empty() && text.find_iter(word).any(stands_alone)
}

/// A broken guarantee.
pub struct Breach {
    culprit: Culprit,
    /// It follows "it would".
    reason: String,
    /// It may only be a limit that a fix ran into because it never settles.
    may_be_limit: bool,
    /// It depends on values, so the fix becomes unsafe and is not refused. `reason` is then its cost.
    is_doubt: bool,
    /// Other modules that would have to change too.
    pub partners: Vec<PathBuf>,
}

pub enum Culprit {
    /// By its place among the landed fixes.
    Fix(usize),
    /// Whichever fix changed one of `addresses`, in the module in `dir`. Of several, those that wrote or took out `word`.
    Editor { dir: PathBuf, addresses: Vec<Address>, word: String },
}

impl Breach {
    pub fn of(culprit: Culprit, reason: impl Into<String>) -> Self {
        Self { culprit, reason: reason.into(), may_be_limit: false, is_doubt: false, partners: Vec::new() }
    }

    pub fn only_a_doubt(self) -> Self {
        Self { is_doubt: true, ..self }
    }

    pub fn perhaps_at_a_limit(self) -> Self {
        Self { may_be_limit: true, ..self }
    }
}

#[derive(Default)]
pub struct Refusals {
    /// Why each refused fix is.
    reasons: HashMap<FindingId, String>,
    /// The cost of each fix that may break a guarantee.
    doubts: HashMap<FindingId, String>,
}

impl Refusals {
    pub fn reason(&self, finding: &Finding) -> Option<&str> {
        if self.reasons.is_empty() { None } else { self.reasons.get(&finding.id()).map(String::as_str) }
    }

    pub fn doubt(&self, finding: &Finding) -> Option<&str> {
        if self.doubts.is_empty() { None } else { self.doubts.get(&finding.id()).map(String::as_str) }
    }

    /// Refuses or doubts the fixes behind `breach`. If one is a refactoring, a refusal is an error.
    /// False if the attempt can stand, as each landed with a doubt on it already.
    pub fn blame(&mut self, breach: &Breach, landed: &[Landed]) -> Result<bool, Problem> {
        let mut suspects: Vec<_> = landed.iter().collect();
        let mut narrow = |is_likelier: &dyn Fn(&Landed) -> bool| {
            let likelier: Vec<_> = suspects.iter().copied().filter(|fix| is_likelier(fix)).collect();
            let is_narrowed = !likelier.is_empty();
            if is_narrowed {
                suspects = likelier;
            }
            is_narrowed
        };
        let mut reason = breach.reason.as_str();
        match &breach.culprit {
            Culprit::Fix(index) => suspects = vec![&landed[*index]],
            Culprit::Editor { dir, addresses, word } => {
                _ = narrow(&|fix| addresses.iter().any(|address| fix.touches(dir, address)))
                    || narrow(&|fix| addresses.iter().any(|address| fix.spells(dir, address)))
                    || narrow(&|fix| fix.edits_in(dir).next().is_some());
                if breach.may_be_limit && narrow(&|fix| fix.is_running_away(landed)) {
                    reason = NEVER_SETTLES;
                }
                // A fix that has the word on both sides has only moved it.
                _ = narrow(&|fix| fix.writes(word) != fix.erases(word)) || narrow(&|fix| fix.writes(word));
            }
        }
        if breach.is_doubt {
            let known = self.doubts.len();
            for fix in suspects {
                self.doubts.entry(fix.id.clone()).or_insert_with(|| reason.to_owned());
            }
            return Ok(self.doubts.len() > known);
        }
        for fix in suspects {
            if fix.codemod.is_refactoring() {
                return Err(fix.location.problem(format!("nothing was changed, as it would {reason}")));
            }
            // A command's codemod is in no file.
            let origin = fix.codemod.origin().filter(|file| !file.as_os_str().is_empty());
            let origin = origin.map(|file| format!(" (the codemod is in {})", file.display()));
            self.reasons.entry(fix.id.clone()).or_insert_with(|| reason.to_owned() + &origin.unwrap_or_default());
        }
        Ok(true)
    }
}
