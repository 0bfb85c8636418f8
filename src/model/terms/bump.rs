//! Moving a constraint to one release, up or down, in the shape that it has.

use super::{Dialect, Operator, SIGNS, Term, Terms};
use crate::model::Version;

/// One version, as a user gave it.
#[derive(Clone, Debug)]
pub struct Release {
    pub version: Version,
    /// How many numbers were written.
    precision: usize,
    /// What follows the numbers, such as `-beta1`.
    suffix: String,
}

impl Release {
    pub fn parse(text: &str) -> Option<Self> {
        let (version, precision) = Version::parse_with_precision(text)?;
        let suffix = suffix(text);
        let is_plain = suffix.chars().all(|c| c.is_ascii_alphanumeric() || "-+.".contains(c));
        let is_sound = suffix.is_empty() || precision == 3 && suffix.len() > 1 && is_plain;
        is_sound.then(|| Self { version, precision, suffix: suffix.to_owned() })
    }

    pub fn is_prerelease(&self) -> bool {
        self.suffix.starts_with('-')
    }

    /// With all three numbers.
    pub fn in_full(&self) -> String {
        format!("{}{}", self.version, self.suffix)
    }
}

/// An operator that a lower bound or a pin can have.
#[derive(Clone, Copy, Debug)]
pub struct Floor(Operator);

impl Floor {
    pub fn parse(text: &str) -> Option<Self> {
        let (_, operator) = SIGNS.into_iter().find(|(sign, _)| !sign.is_empty() && *sign == text)?;
        matches!(operator, Operator::Exactly | Operator::AtLeast | Operator::Pessimistic).then_some(Self(operator))
    }
}

fn suffix(text: &str) -> &str {
    text.find(['-', '+']).map_or("", |start| &text[start..])
}

impl Term {
    /// This term with another number, and its sign and spacing as they are.
    fn renumbered(&self, version: Version, precision: usize, new_suffix: &str) -> Self {
        if self.version == version && suffix(&self.text) == new_suffix {
            return self.clone();
        }
        let sign = self.text.split(|c: char| c.is_ascii_alphanumeric()).next().unwrap_or_default();
        let number = Self::new(Operator::Exactly, version, precision);
        Self { operator: self.operator, text: format!("{sign}{}{new_suffix}", number.text), ..number }
    }

    /// `has_floor` says that another term is the lower bound, so that a `~>` is only a cap.
    fn bumped(&self, release: &Release, has_floor: bool, dialect: Dialect) -> Self {
        let version @ Version(major, minor, _) = release.version;
        let (fits, precision) = (self.constraint(dialect).allows(version), self.precision.max(release.precision));
        match self.operator {
            Operator::Not => self.clone(),
            Operator::AtMost | Operator::Below if fits => self.clone(),
            Operator::Exactly | Operator::AtLeast | Operator::AtMost => {
                self.renumbered(version, precision, &release.suffix)
            }
            Operator::Above => Self::new(Operator::AtLeast, version, precision),
            Operator::Below if self.version == Version(self.version.0, 0, 0) => {
                self.renumbered(Version(major + 1, 0, 0), self.precision, "")
            }
            Operator::Below => self.renumbered(Version(major, minor + 1, 0), self.precision, ""),
            Operator::Pessimistic if has_floor && fits => self.clone(),
            // How many numbers it has decides how far it reaches, so it gets no more where that would end it sooner.
            Operator::Pessimistic => match self.precision {
                3 => self.renumbered(version, 3, ""),
                1 if dialect == Dialect::Terraform && minor != 0 => Self::new(Operator::AtLeast, version, precision),
                kept => self.renumbered(Version(major, minor, 0), kept, ""),
            },
        }
    }
}

impl Terms {
    /// Just `release`.
    pub fn pinned(release: &Release, dialect: Dialect) -> Self {
        let pin = Term { text: release.in_full(), ..Term::new(Operator::Exactly, release.version, 3) };
        Self { dialect, terms: vec![pin] }
    }

    pub fn is_pin(&self) -> bool {
        matches!(&self.terms[..], [only] if only.operator == Operator::Exactly)
    }

    /// The version in each term. There are none if one is not written as Terraform wants it.
    pub fn releases(&self) -> Option<Vec<Release>> {
        let release = |term: &Term| {
            let number = term.text.trim_start_matches(['=', '!', '<', '>', '~']).trim_start();
            Release::parse(number).filter(|_| !number.starts_with('v'))
        };
        self.terms.iter().map(release).collect()
    }

    /// These terms with one lower bound or pin, at the version where they start. Caps and exclusions stay. There are
    /// none if they start nowhere, or at a pre-release, or if no version would be left.
    pub fn with_floor(&self, Floor(operator): Floor) -> Option<Self> {
        let is_floor = |term: &Term| !matches!(term.operator, Operator::Not | Operator::AtMost | Operator::Below);
        let start = |term: &Term| term.constraint(self.dialect).lowest;
        let floors: Vec<_> = self.terms.iter().filter(|term| is_floor(term)).collect();
        let highest = floors.iter().max_by_key(|term| start(term))?;
        if floors.iter().all(|term| term.operator == operator) {
            return Some(self.clone());
        }
        // `~> 5` is read in two ways.
        let least = match operator {
            Operator::Exactly => 3,
            Operator::Pessimistic => 2,
            _ => 1,
        };
        let mut terms: Vec<_> = self.terms.iter().filter(|term| !is_floor(term)).cloned().collect();
        terms.insert(
            self.terms.iter().position(is_floor)?,
            Term::new(operator, start(highest), highest.precision.max(least)),
        );
        let new = Self { dialect: self.dialect, terms };
        (suffix(&highest.text).is_empty() && new.constraint().can_be_met()).then_some(new)
    }

    /// These terms with their lower bound or pin at `release`. Exclusions stay, and so does a cap that it is under. Any
    /// other cap moves to the next major version if it was at one, and otherwise to the next minor version.
    pub fn bumped(&self, release: &Release) -> Self {
        let has = |operators: &[Operator]| self.terms.iter().any(|term| operators.contains(&term.operator));
        let has_floor = has(&[Operator::AtLeast, Operator::Above]);
        let terms = self.terms.iter().map(|term| term.bumped(release, has_floor, self.dialect));
        let mut bumped = Self { dialect: self.dialect, terms: terms.collect() };
        bumped.terms.dedup_by(|a, b| a.text == b.text);
        if bumped.constraint().lowest < release.version {
            let tilde = bumped.terms.iter().position(|term| term.operator == Operator::Pessimistic);
            let floor = Term::new(Operator::AtLeast, release.version, release.precision);
            bumped.terms.insert(tilde.map_or(0, |index| index + 1), floor);
        }
        bumped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CASES: [(&str, &str, &str); 24] = [
        (">= 5.20, < 6.0, != 5.71.0", "5.30", ">= 5.30, < 6.0, != 5.71.0"),
        (">=4.76.0", "4.80", ">=4.80.0"),
        (">= 5.30.0", "5.30", ">= 5.30.0"),
        ("> 5", "5.30", ">= 5.30"),
        ("=5.1.0", "v5.30", "=5.30.0"),
        ("6.0.0-beta1", "6.0", "6.0.0"),
        ("= 5.1.0", "6.0.0-beta1", "= 6.0.0-beta1"),
        ("~> 5.1", "5.30.0", "~> 5.30"),
        ("~> 5.1", "6", "~> 6.0"),
        ("~> 5.1.4", "5.30", "~> 5.30.0"),
        ("~> 5", "5.30", "~> 5.30"),
        ("~> 5", "6.0.0", "~> 6"),
        ("~> 5.1, != 5.2.0", "5.30.2", "~> 5.30, >= 5.30.2, != 5.2.0"),
        ("~> 5.0, >= 5.31", "5.40", "~> 5.0, >= 5.40"),
        ("~> 5.0, >= 5.31", "6.2", "~> 6.2, >= 6.2"),
        (">= 5.0, < 6", "6.2", ">= 6.2, < 7"),
        (">= 5.0.0, < 6.0.0", "6.0", ">= 6.0.0, < 7.0.0"),
        (">= 5.1, < 5.3", "5.30", ">= 5.30, < 5.31"),
        (">= 5.1, <= 5.3.2", "5.30", ">= 5.30, <= 5.30.0"),
        ("< 6.0", "5.30", ">= 5.30, < 6.0"),
        ("!= 5.1.0", "5.30", ">= 5.30, != 5.1.0"),
        (">= 5.0, >= 5.1", "5.30", ">= 5.30"),
        (">= 6.2, < 7.0", "5.30", ">= 5.30, < 7.0"),
        ("~> 6.2", "5.30", "~> 5.30"),
    ];

    fn bumped(old: &str, to: &str, dialect: Dialect) -> Terms {
        Terms::parse(old, dialect).unwrap().bumped(&Release::parse(to).unwrap())
    }

    #[test]
    fn a_bump_keeps_the_shape() {
        for (old, to, new) in CASES {
            assert_eq!(bumped(old, to, Dialect::Provider).to_string(), new);
        }
        assert_eq!(bumped("~> 1", "1.9", Dialect::Terraform).to_string(), ">= 1.9");
    }

    #[test]
    fn any_bump_starts_at_its_release_and_settles() {
        for dialect in [Dialect::Provider, Dialect::Terraform] {
            for (old, ..) in CASES {
                for to in ["0.12", "4", "5.0.3", "5.30", "5.30.2", "6.0.0", "7.1"] {
                    let (new, version) = (bumped(old, to, dialect), Version::parse(to).unwrap());
                    let (allowed, text) = (new.constraint(), new.to_string());
                    assert!(allowed.lowest == version && allowed.allows(version), "{old} to {to}: {text}");
                    assert_eq!(bumped(&text, to, dialect).to_string(), text);
                }
            }
        }
    }

    #[test]
    fn another_operator_keeps_the_version() {
        for (old, sign, new) in [
            ("~> 4.0", ">=", Some(">= 4.0")),
            ("2.2.0", ">=", Some(">= 2.2.0")),
            (">=4", ">=", Some(">=4")),
            (">= 4", "~>", Some("~> 4.0")),
            ("> 4.1", "=", Some("4.1.1")),
            ("< 6, ~> 5.0, >= 5.31, != 5.40.0", ">=", Some("< 6, >= 5.31, != 5.40.0")),
            (">= 5.1, != 5.1.0", "=", None),
            ("< 6", ">=", None),
            ("6.0.0-beta1", ">=", None),
        ] {
            let terms = Terms::parse(old, Dialect::Provider).unwrap().with_floor(Floor::parse(sign).unwrap());
            assert_eq!(terms.map(|terms| terms.to_string()).as_deref(), new, "{old}");
        }
    }

    #[test]
    fn a_release_is_only_a_version() {
        for text in ["", "latest", ">= 5", "5.x", "1.2.3.4", "2024-01-15", "1.0.0-", "1.0.0-a\"b", "1.0.0-a, < 2"] {
            assert!(Release::parse(text).is_none(), "{text}");
        }
    }
}
