//! What can be wrong with an entry that has a rewrite.

/// Which of the three codemods reports a defect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    Legacy,
    Invalid,
    Expand,
}

/// An entry's finding is headed by the last of its defects in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Defect {
    Quoted,
    NotAList,
    Flatmap,
    TrailingWildcard,
    DottedKey,
    Count,
    Parenthesised,
    OwnAddress,
    SpareIndex,
    MissingIndex,
    Wildcard,
    StringKey,
    StarKey,
    IntoSet,
    ReadOnly,
}

impl Defect {
    pub fn concern(self, is_quoted: bool) -> Concern {
        if self == Self::Count || is_quoted && self < Self::Count { Concern::Legacy } else { Concern::Invalid }
    }

    /// Follows the entry's text.
    pub fn description(self) -> &'static str {
        match self {
            Self::Quoted => "is quoted",
            Self::NotAList => "is not in a list",
            Self::Flatmap => "is a path in the flat style of Terraform 0.11",
            Self::TrailingWildcard => "ends in a wildcard",
            Self::DottedKey => "names a map key with a dot",
            Self::Count => "names a length, as Terraform 0.11 allowed",
            Self::Parenthesised => "is in parentheses",
            Self::OwnAddress => "starts with the resource itself",
            Self::SpareIndex => "indexes something that is not a list",
            Self::MissingIndex => "lacks an index",
            Self::Wildcard => "has a wildcard",
            Self::StringKey => "uses a string key on something that is not a map",
            Self::StarKey => "names the key `*`, which is no wildcard",
            Self::IntoSet => "reaches into a set, whose elements have no address",
            Self::ReadOnly => "is set only by the provider",
        }
    }
}

pub const REJECTED: &str = "Terraform rejects this";
pub const INERT: &str = "Terraform accepts this, but it ignores nothing";

pub fn ignores_all_of(whole: &str) -> String {
    format!("Terraform accepts this, and ignores all of `{whole}`")
}
