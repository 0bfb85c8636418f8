//! What an entry turns out to mean.

use crate::codemod::ignore_changes::defect::Defect;
use crate::model::AttrPath;

#[derive(Default)]
pub struct Resolved {
    /// It may hold wildcards.
    pub path: AttrPath,
    pub defects: Vec<Defect>,
    /// The schema check passes, if Terraform gets that far.
    pub fits_schema: bool,
    /// A step cannot be applied to the value, so the entry does nothing.
    pub is_inert: bool,
    /// Terraform drops a string key at the end of a path, and if what is left is not a map, ignores all of it.
    pub hides_all_of: Option<String>,
    /// What the rewrite hides that the author did not write.
    pub costs: Vec<String>,
    pub notes: Vec<String>,
    /// What to consider before the rewrite.
    pub alternative: Option<&'static str>,
    /// The entry is the length of the map at `path`.
    pub is_map_count: bool,
    /// Its last key may have stood for longer ones in Terraform 0.11.
    pub may_be_prefix: bool,
    pub(super) unchecked: Option<Unchecked>,
}

/// Why a step of a path was taken on trust.
#[derive(Clone, Copy)]
pub(super) enum Unchecked {
    NoSchema,
    /// In an argument of any type, the code does not show whether a value is a map or an object.
    UnknownType,
}

/// No rewrite can be derived.
pub struct Stuck {
    /// Follows the entry's text.
    pub problem: String,
    pub today: String,
    pub advice: String,
    /// Another version of the provider may have the name.
    pub(super) is_unknown_name: bool,
}

impl Stuck {
    pub fn new(problem: impl Into<String>, today: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { problem: problem.into(), today: today.into(), advice: advice.into(), is_unknown_name: false }
    }
}

pub type Resolution = Result<Resolved, Stuck>;
