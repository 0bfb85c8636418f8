//! The unit of an upgrade is the module tree. This looks at one tree for what no single module shows.

mod added_code;
mod remote;
mod result;
mod survey;
mod tree;
mod verdict;
mod versions;

pub use result::check_result;
pub use survey::Surveyor;
pub use tree::{Tree, Upgrade};
pub use verdict::{ModuleWork, Verdict, judge};
