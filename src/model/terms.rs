//! Version constraints as they are written: read, and edited term by term.

mod bump;

use std::fmt;

pub use bump::{Floor, Release};

use super::version::{Constraint, Version};
use crate::text::Location;

impl Constraint {
    /// Reads a provider's constraint, such as `>= 4.2, < 6`.
    pub fn parse(text: &str) -> Option<Self> {
        Terms::parse(text, Dialect::Provider).map(|terms| terms.constraint())
    }
}

/// Terraform reads constraints with two libraries, which differ on `~> 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// For `required_version`, where it has no upper bound.
    Terraform,
    /// Here it ends before 2.
    Provider,
}

/// A constraint as it is written. An edit changes only the terms that it must.
#[derive(Clone, Debug)]
pub struct Terms {
    dialect: Dialect,
    terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Exactly,
    Not,
    AtLeast,
    Above,
    AtMost,
    Below,
    /// `~>`, which lets the last number that is written grow.
    Pessimistic,
}

const SIGNS: [(&str, Operator); 8] = [
    ("", Operator::Exactly),
    ("=", Operator::Exactly),
    ("!=", Operator::Not),
    (">=", Operator::AtLeast),
    (">", Operator::Above),
    ("<=", Operator::AtMost),
    ("<", Operator::Below),
    ("~>", Operator::Pessimistic),
];

#[derive(Clone, Debug)]
struct Term {
    operator: Operator,
    version: Version,
    /// How many numbers are written.
    precision: usize,
    text: String,
}

impl Term {
    fn parse(text: &str) -> Option<Self> {
        let number = text.trim_start_matches(['=', '!', '<', '>', '~']);
        let (version, precision) = Version::parse_with_precision(number)?;
        let (_, operator) = SIGNS.into_iter().find(|(sign, _)| *sign == &text[..text.len() - number.len()])?;
        Some(Self { operator, version, precision, text: text.to_owned() })
    }

    /// It has at least `precision` numbers, and more if `version` needs them.
    fn new(operator: Operator, version: Version, precision: usize) -> Self {
        let numbers = [version.0, version.1, version.2];
        let precision = precision.max(numbers.iter().rposition(|number| *number != 0).unwrap_or(0) + 1);
        let number = numbers[..precision].iter().map(u32::to_string).collect::<Vec<_>>().join(".");
        let sign = SIGNS.into_iter().find(|(_, known)| *known == operator).map_or("", |(sign, _)| sign);
        Self { operator, version, precision, text: format!("{sign} {number}").trim_start().to_owned() }
    }

    fn constraint(&self, dialect: Dialect) -> Constraint {
        let version = self.version;
        match (self.operator, self.precision) {
            (Operator::Exactly, _) => Constraint::exactly(version),
            (Operator::Not, _) => Constraint::all_but(version),
            (Operator::AtLeast, _) => Constraint::at_least(version),
            (Operator::Above, _) => Constraint::at_least(version.next_patch()),
            (Operator::AtMost, _) => Constraint::below(version.next_patch()),
            (Operator::Below, _) => Constraint::below(version),
            (Operator::Pessimistic, 1) if dialect == Dialect::Terraform => Constraint::at_least(version),
            (Operator::Pessimistic, 3) => Constraint::between(version, Version(version.0, version.1 + 1, 0)),
            (Operator::Pessimistic, _) => Constraint::between(version, Version(version.0 + 1, 0, 0)),
        }
    }

    /// The terms that stand for this one once nothing below `floor` is wanted.
    fn raised(&self, floor: Version, dialect: Dialect) -> Vec<Self> {
        let allowed = self.constraint(dialect);
        let at_least = Self::new(Operator::AtLeast, floor, 2);
        let same_major = |precision| Self::new(Operator::Below, Version(floor.0 + 1, 0, 0), precision);
        match self.operator {
            Operator::AtMost | Operator::Below if allowed.end <= floor => vec![same_major(self.precision)],
            Operator::AtMost | Operator::Below | Operator::Not => vec![self.clone()],
            _ if allowed.lowest >= floor => vec![self.clone()],
            _ if allowed.end == Version::MAX => vec![at_least],
            Operator::Exactly if self.text.starts_with('=') => {
                vec![Self { text: format!("= {floor}"), ..Self::new(self.operator, floor, 3) }]
            }
            Operator::Exactly => vec![Self::new(self.operator, floor, 3)],
            // A third number would hold it to one minor version.
            _ if floor.2 != 0 && self.precision < 3 => vec![at_least, same_major(2)],
            _ => vec![Self::new(self.operator, floor, self.precision.max(2))],
        }
    }
}

impl Terms {
    /// A constraint with no terms, which allows everything.
    pub fn none(dialect: Dialect) -> Self {
        Self { dialect, terms: Vec::new() }
    }

    pub fn parse(text: &str, dialect: Dialect) -> Option<Self> {
        Some(Self {
            dialect,
            terms: text.split(',').map(|term| Term::parse(term.trim_ascii())).collect::<Option<_>>()?,
        })
    }

    /// Reads the string at `place`.
    pub fn at(place: &Location, dialect: Dialect) -> Option<Self> {
        Self::parse(place.text().trim_matches('"'), dialect)
    }

    pub fn constraint(&self) -> Constraint {
        Constraint::all(self.terms.iter().map(|term| term.constraint(self.dialect)))
    }

    /// These terms with their lower bound at `floor`. A pin stays a pin, exclusions stay, and an upper bound moves only
    /// if it is in the way.
    pub fn raised(&self, floor: Version) -> Self {
        let terms = self.terms.iter().flat_map(|term| term.raised(floor, self.dialect));
        let mut raised = Self { dialect: self.dialect, terms: terms.collect() };
        if raised.constraint().lowest < floor {
            raised.terms.insert(0, Term::new(Operator::AtLeast, floor, 2));
        }
        raised
    }

    /// These terms, allowing nothing from `end` on.
    pub fn capped(mut self, end: Version) -> Self {
        if self.constraint().end > end {
            self.terms.retain(|term| !matches!(term.operator, Operator::AtMost | Operator::Below));
            self.terms.push(Term::new(Operator::Below, end, 2));
        }
        self
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.terms.iter().map(|term| term.text.as_str()).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(dialect: Dialect, text: &str, version: &str) -> bool {
        Terms::parse(text, dialect).unwrap().constraint().allows(Version::parse(version).unwrap())
    }

    #[test]
    fn constraints_allow_what_terraform_allows() {
        for dialect in [Dialect::Terraform, Dialect::Provider] {
            let allows = |text, version| allows(dialect, text, version);
            assert!(allows("~> 0.11.8", "0.11.14") && !allows("~> 0.11.8", "0.12.0"));
            assert!(allows("~> 0.11", "0.15.0") && !allows("~> 0.11", "1.0.0"));
            assert!(allows(">= 4.2, <6, != 5.1.0", "5.9.0") && !allows(">= 4.2, <6", "4.1.9"));
            assert!(allows("<= 5.0", "5.0.0") && !allows("> 5.0", "5.0.0") && !allows("!= 5.1", "5.1.0"));
            assert!(allows("v6.0.0-beta1", "6.0.0"));
        }
        assert_eq!(["newest", ">= 6, !=\u{b} 11"].map(Constraint::parse), [None, None]);
    }

    #[test]
    fn a_tilde_with_one_number_has_an_upper_bound_only_for_a_provider() {
        assert!(allows(Dialect::Terraform, "~> 0", "1.15.0") && !allows(Dialect::Terraform, "~> 1", "0.15.0"));
        assert!(allows(Dialect::Provider, "~> 5", "5.100.0") && !allows(Dialect::Provider, "~> 5", "6.0.0"));
    }

    #[test]
    fn constraints_can_be_met_together_if_a_version_is_left() {
        let together =
            |texts: &[&str]| Constraint::all(texts.iter().map(|text| Constraint::parse(text).unwrap())).can_be_met();
        assert!(together(&["~> 5.0", ">= 5.31", "!= 5.31.0"]) && together(&[]));
        assert!(!together(&["~> 5.0", ">= 6"]) && !together(&["5.31.0", "!= 5.31.0"]));
        assert!(!together(&[">= 5.1.0, <= 5.1.1", "!= 5.1.0, != 5.1.1"]));
    }

    #[test]
    fn a_raise_changes_only_the_terms_that_it_must() {
        let cases = [
            (">= 4.2", "6.46", ">= 6.46"),
            ("> 4", "6.0", ">= 6.0"),
            ("~> 5.31", "6.46", "~> 6.46"),
            ("~> 5", "6.0", "~> 6.0"),
            ("~> 5.31.2", "6.46", "~> 6.46.0"),
            ("~> 5.31", "6.1.2", ">= 6.1.2, < 7.0"),
            ("5.31.0", "6.46", "6.46.0"),
            ("= 5.31.0", "6.46", "= 6.46.0"),
            (">= 5, < 6", "6.0", ">= 6.0, < 7"),
            (">= 5, <6.5", "6.0", ">= 6.0, <6.5"),
            ("<= 5.9.1", "6.0", ">= 6.0, < 7.0.0"),
            ("~> 6.0, != 6.57.0", "6.46", "~> 6.46, != 6.57.0"),
            ("!= 5.1.0", "6.0", ">= 6.0, != 5.1.0"),
        ];
        let raised = |text, floor, dialect| {
            Terms::parse(text, dialect).unwrap().raised(Version::parse(floor).unwrap()).to_string()
        };
        for (old, floor, new) in cases {
            assert_eq!(raised(old, floor, Dialect::Provider), new);
        }
        assert_eq!(raised("~> 0", "1.9", Dialect::Terraform), ">= 1.9");
    }

    #[test]
    fn a_cap_bounds_only_what_is_open_past_it() {
        let capped = |text| Terms::parse(text, Dialect::Provider).unwrap().capped(Version(7, 0, 0)).to_string();
        let texts = [">= 6.46", ">= 6.46, < 9, != 6.50.0", "~> 6.46", "6.46.0", ">= 6.46, <7"];
        let wanted = [">= 6.46, < 7.0", ">= 6.46, != 6.50.0, < 7.0", "~> 6.46", "6.46.0", ">= 6.46, <7"];
        assert_eq!(texts.map(capped), wanted);
    }
}
