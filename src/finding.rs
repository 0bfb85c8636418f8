//! What a codemod found, and what to do about it.

use std::path::{Path, PathBuf};

use crate::text::{Edit, Location};

#[derive(Clone, Debug)]
pub struct Finding {
    /// The codemod's name. The engine fills it in.
    pub codemod: String,
    /// The address of what the finding is about, such as `aws_instance.db`.
    pub subject: String,
    pub location: Location,
    /// One line. It holds no offsets, as it is part of the finding's identity.
    pub message: String,
    /// What Terraform does with the code as it is.
    pub today: Option<String>,
    /// The facts that the fix was derived from.
    pub evidence: Option<String>,
    pub notes: Vec<String>,
    pub remedy: Remedy,
    pub stage: Stage,
    /// Only the findings of an upgrade have one.
    pub impact: Option<Impact>,
    /// It had a fix, which broke one of the engine's guarantees.
    pub is_refused: bool,
    /// Its fix was wanted, and waits for the rest of its module tree's upgrade.
    pub waits: bool,
    /// It follows from the version at its location, whatever the rest of the module says.
    pub(crate) stands_alone: bool,
    /// The other modules whose own fixes may take its cause away, so that they are planned together with its module.
    pub(crate) partners: Vec<PathBuf>,
    /// The module from which its texts name other places. The engine fills it in.
    pub(crate) cited_from: PathBuf,
}

/// A finding's place in the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Any,
    /// It is about code in an old dialect, so it is no longer found once the signs of that are gone.
    BeforeRaise,
    /// Its fix takes such signs away. It lands after every other, and is unsafe while it would silence a finding.
    Raise,
    /// It is about a version constraint.
    Constraint,
    /// It is about what another module reads from the one that it was found in, so only that other has to change.
    Reader,
    /// It is about a whole module tree, so no codemod finds it in a module.
    Tree,
}

/// What the new version of a provider does with the code if a finding is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Impact {
    /// Nothing; it is only worth knowing.
    Info,
    /// It warns.
    Deprecated,
    /// It takes the code to mean something else, as with a new default.
    Changed,
    /// It rejects the code.
    Blocking,
}

impl Impact {
    pub const ALL: [Self; 4] = [Self::Blocking, Self::Changed, Self::Deprecated, Self::Info];

    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Deprecated => "deprecated",
            Self::Changed => "changed",
            Self::Blocking => "blocking",
        }
    }

    /// Whether a module tree stays on its old version while such a finding is left.
    pub fn holds(self) -> bool {
        self >= Self::Changed
    }
}

#[derive(Clone, Debug)]
pub enum Remedy {
    Fix(Fix),
    /// No rewrite can be derived: why not, and what a person should do.
    Manual(String),
}

/// Edits that land together or not at all.
#[derive(Clone, Debug)]
pub struct Fix {
    /// The change as an instruction, with its replacement text: ``write `tags["Name"]` ``.
    pub summary: String,
    pub edits: Vec<Edit>,
    pub safety: Safety,
    /// Two fixes with a claim in common do not land in one pass, so the later one sees the earlier one's result.
    pub claims: Vec<String>,
    /// The `TYPE.NAME` that it takes away. It does not land in one pass with a fix that writes a reference to that.
    pub retires: Option<String>,
    /// Safe fixes in one file with the same group are one decision at the prompt.
    pub group: Option<String>,
    /// It writes nothing that Terraform 0.11 lacks, whatever its codemod does elsewhere.
    pub suits_legacy_syntax: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Safety {
    /// Does just what the author wrote, and no plan gains a change from it.
    Safe,
    /// Valid, but it hides more than was written, can reveal drift, or drops a setting.
    Unsafe { cost: String },
}

impl Safety {
    /// This safety with one more cost.
    pub fn and_cost(self, more: impl Into<String>) -> Self {
        let cost = match self {
            Self::Safe => more.into(),
            Self::Unsafe { cost } => format!("{cost}; {}", more.into()),
        };
        Self::Unsafe { cost }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Safe,
    Unsafe,
    Manual,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Unsafe => "unsafe",
            Self::Manual => "manual",
        }
    }
}

/// Names a finding from one pass to the next, while the text around it moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FindingId(String);

impl Finding {
    pub fn new(subject: impl Into<String>, location: Location, message: impl Into<String>, remedy: Remedy) -> Self {
        Self {
            codemod: String::new(),
            subject: subject.into(),
            location,
            message: message.into(),
            today: None,
            evidence: None,
            notes: Vec::new(),
            remedy,
            stage: Stage::Any,
            impact: None,
            is_refused: false,
            waits: false,
            stands_alone: false,
            partners: Vec::new(),
            cited_from: PathBuf::new(),
        }
    }

    pub fn with_today(self, today: impl Into<String>) -> Self {
        Self { today: Some(today.into()), ..self }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn id(&self) -> FindingId {
        let path = self.location.file.path.display();
        FindingId(format!("{}\0{path}\0{}\0{}", self.codemod, self.subject, self.message))
    }

    pub fn fix(&self) -> Option<&Fix> {
        match &self.remedy {
            Remedy::Fix(fix) => Some(fix),
            Remedy::Manual(_) => None,
        }
    }

    /// The fix's summary, or what a person should do.
    pub fn help(&self) -> &str {
        match &self.remedy {
            Remedy::Fix(fix) => &fix.summary,
            Remedy::Manual(advice) => advice,
        }
    }

    /// What an unsafe fix costs.
    pub fn cost(&self) -> Option<&str> {
        match &self.fix()?.safety {
            Safety::Safe => None,
            Safety::Unsafe { cost } => Some(cost),
        }
    }

    /// What it says besides its message.
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let (help, cost) = match &mut self.remedy {
            Remedy::Fix(Fix { summary, safety: Safety::Unsafe { cost }, .. }) => (summary, Some(cost)),
            Remedy::Fix(Fix { summary: help, .. }) | Remedy::Manual(help) => (help, None),
        };
        [help].into_iter().chain(cost).chain(&mut self.today).chain(&mut self.evidence).chain(&mut self.notes)
    }

    /// Whether its module tree stays on the old version while it is left.
    pub(crate) fn holds_upgrade(&self) -> bool {
        self.impact.is_some_and(Impact::holds)
    }

    /// The module that has to change for it, given the one that it was found in.
    pub(crate) fn module<'a>(&'a self, found_in: &'a Path) -> &'a Path {
        self.location.file.path.parent().filter(|_| self.stage == Stage::Reader).unwrap_or(found_in)
    }

    /// Whether it asks nothing of anyone.
    pub(crate) fn is_only_information(&self) -> bool {
        self.impact == Some(Impact::Info) && self.fix().is_none()
    }

    pub fn level(&self) -> Level {
        match (self.fix(), self.cost()) {
            (None, _) => Level::Manual,
            (_, None) => Level::Safe,
            (_, Some(_)) => Level::Unsafe,
        }
    }
}

impl Fix {
    pub fn new(summary: impl Into<String>, edits: Vec<Edit>, safety: Safety) -> Self {
        let (claims, retires, group) = Default::default();
        Self { summary: summary.into(), edits, safety, claims, retires, group, suits_legacy_syntax: false }
    }
}
