//! Versions, and the sets of them that constraints allow.

use std::collections::BTreeSet;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u32, pub u32, pub u32);

impl Version {
    pub(crate) const MAX: Self = Self(u32::MAX, 0, 0);

    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_with_precision(text).map(|(version, _)| version)
    }

    /// The version, and how many of its numbers were written. A pre-release counts as its release.
    pub(super) fn parse_with_precision(text: &str) -> Option<(Self, usize)> {
        let numbers = text.trim_matches(' ').trim_start_matches('v').split(['-', '+']).next()?.split('.');
        let numbers: Vec<u32> =
            numbers.map(|number| number.parse().ok().filter(|&n| n < u32::MAX)).collect::<Option<_>>()?;
        let at = |index: usize| numbers.get(index).copied().unwrap_or(0);
        (numbers.len() <= 3).then(|| (Self(at(0), at(1), at(2)), numbers.len()))
    }

    pub(super) fn next_patch(self) -> Self {
        Self(self.0, self.1, self.2.saturating_add(1))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0, self.1, self.2)
    }
}

/// A set of versions: those from `lowest` up to, but not including, `end`, but for some that are excluded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    pub lowest: Version,
    pub end: Version,
    excluded: BTreeSet<Version>,
}

impl Default for Constraint {
    fn default() -> Self {
        Self::at_least(Version::default())
    }
}

impl Constraint {
    pub(super) fn between(lowest: Version, end: Version) -> Self {
        Self { lowest, end, excluded: BTreeSet::new() }
    }

    pub fn at_least(lowest: Version) -> Self {
        Self::between(lowest, Version::MAX)
    }

    pub fn below(end: Version) -> Self {
        Self::between(Version::default(), end)
    }

    pub fn exactly(version: Version) -> Self {
        Self::between(version, version.next_patch())
    }

    pub(super) fn all_but(version: Version) -> Self {
        Self { excluded: [version].into(), ..Self::default() }
    }

    pub fn major(major: u32) -> Self {
        Self::between(Version(major, 0, 0), Version(major + 1, 0, 0))
    }

    /// What both allow.
    pub fn and(mut self, other: Self) -> Self {
        self.excluded.extend(other.excluded);
        Self { lowest: self.lowest.max(other.lowest), end: self.end.min(other.end), ..self }
    }

    /// What all of them allow. They can be met together if the result [can be met](Self::can_be_met).
    pub fn all(constraints: impl IntoIterator<Item = Self>) -> Self {
        constraints.into_iter().fold(Self::default(), Self::and)
    }

    /// What either allows, and whatever lies between the two.
    pub fn or(&self, other: &Self) -> Self {
        let excluded = self.excluded.union(&other.excluded).copied();
        Self {
            lowest: self.lowest.min(other.lowest),
            end: self.end.max(other.end),
            excluded: excluded.filter(|&version| !self.allows(version) && !other.allows(version)).collect(),
        }
    }

    /// Whether it allows any version. It is not known which ones were released.
    pub fn can_be_met(&self) -> bool {
        let mut first = self.lowest;
        while self.excluded.contains(&first) {
            first = first.next_patch();
        }
        first < self.end
    }

    pub fn allows(&self, version: Version) -> bool {
        (self.lowest..self.end).contains(&version) && !self.excluded.contains(&version)
    }

    pub fn overlaps(&self, other: Self) -> bool {
        self.clone().and(other).can_be_met()
    }

    pub fn allows_at_least(&self, version: Version) -> bool {
        self.overlaps(Self::at_least(version))
    }

    pub fn allows_above(&self, version: Version) -> bool {
        self.allows_at_least(version.next_patch())
    }
}
