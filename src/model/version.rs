//! Versions and Terraform's version constraints.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u32, pub u32, pub u32);

impl Version {
    const MAX: Self = Self(u32::MAX, 0, 0);

    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_with_precision(text).map(|(version, _)| version)
    }

    /// The version, and how many of its numbers were written. A pre-release counts as its release.
    fn parse_with_precision(text: &str) -> Option<(Self, usize)> {
        let numbers = text.trim().trim_start_matches('v').split(['-', '+']).next()?.split('.');
        let numbers: Vec<u32> =
            numbers.map(|number| number.parse().ok().filter(|&n| n < u32::MAX)).collect::<Option<_>>()?;
        let at = |index: usize| numbers.get(index).copied().unwrap_or(0);
        (numbers.len() <= 3).then(|| (Self(at(0), at(1), at(2)), numbers.len()))
    }

    fn next_patch(self) -> Self {
        Self(self.0, self.1, self.2 + 1)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0, self.1, self.2)
    }
}

/// The versions from `lowest` up to, but not including, `end`. A single excluded version (`!=`) is not tracked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraint {
    pub lowest: Version,
    pub end: Version,
}

impl Default for Constraint {
    fn default() -> Self {
        Self::at_least(Version::default())
    }
}

impl Constraint {
    pub fn at_least(lowest: Version) -> Self {
        Self { lowest, end: Version::MAX }
    }

    pub fn exactly(version: Version) -> Self {
        Self { lowest: version, end: version.next_patch() }
    }

    pub fn major(major: u32) -> Self {
        Self { lowest: Version(major, 0, 0), end: Version(major + 1, 0, 0) }
    }

    /// Reads a constraint such as `>= 4.2, < 6`.
    pub fn parse(text: &str) -> Option<Self> {
        text.split(',').try_fold(Self::default(), |all, term| Some(all.and(Self::parse_term(term.trim())?)))
    }

    fn parse_term(term: &str) -> Option<Self> {
        let number = term.trim_start_matches(['=', '!', '<', '>', '~']);
        let (version, precision) = Version::parse_with_precision(number)?;
        let below = |end| Self { lowest: Version::default(), end };
        Some(match &term[..term.len() - number.len()] {
            "" | "=" => Self::exactly(version),
            "!=" => Self::default(),
            ">=" => Self::at_least(version),
            ">" => Self::at_least(version.next_patch()),
            "<=" => below(version.next_patch()),
            "<" => below(version),
            "~>" if precision == 3 => Self { lowest: version, end: Version(version.0, version.1 + 1, 0) },
            "~>" => Self { lowest: version, end: Version(version.0 + 1, 0, 0) },
            _ => return None,
        })
    }

    pub fn and(self, other: Self) -> Self {
        Self { lowest: self.lowest.max(other.lowest), end: self.end.min(other.end) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        let both = self.and(other);
        both.lowest < both.end
    }

    pub fn allows_at_least(self, version: Version) -> bool {
        self.overlaps(Self::at_least(version))
    }

    pub fn allows_above(self, version: Version) -> bool {
        self.allows_at_least(version.next_patch())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_allow_what_terraform_allows() {
        let allows = |text, version| {
            Constraint::parse(text).unwrap().overlaps(Constraint::exactly(Version::parse(version).unwrap()))
        };
        assert!(allows("~> 0.11.8", "0.11.14") && !allows("~> 0.11.8", "0.12.0"));
        assert!(allows("~> 0.11", "0.15.0") && !allows("~> 0.11", "1.0.0"));
        assert!(allows("~> 5", "5.100.0") && !allows("~> 5", "6.0.0"));
        assert!(allows(">= 4.2, <6, != 5.1.0", "5.9.0") && !allows(">= 4.2, <6", "4.1.9"));
        assert!(allows("<= 5.0", "5.0.0") && !allows("> 5.0", "5.0.0"));
        assert!(allows("v6.0.0-beta1", "6.0.0"));
        assert_eq!(Constraint::parse("newest"), None);
    }
}
