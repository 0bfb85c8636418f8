//! Whether the code that a step writes is sensitive.

use super::subject::Subject;
use crate::prose::excerpt;
use crate::references::{Home, sensitivity_of};
pub use crate::references::{Sensitivity, is_secret};
use crate::rewrite::code::Code;

pub fn sensitivity(subject: &Subject, code: &Code) -> Sensitivity {
    sensitivity_in(&subject.home(), code)
}

/// Of `code` in any module.
pub fn sensitivity_in(home: &Home, code: &Code) -> Sensitivity {
    code.expr().map_or(Sensitivity::Unknown, |expr| sensitivity_of(home, expr))
}

pub fn is_sensitive(subject: &Subject, code: &Code) -> bool {
    sensitivity(subject, code) == Sensitivity::Sensitive
}

/// The cost of a conditional between `plain` and `other`, whose result has the marks of both whichever it takes.
pub fn new_mark(subject: &Subject, plain: &Code, other: &Code) -> Option<String> {
    (is_sensitive(subject, other) && !is_sensitive(subject, plain)).then(|| {
        format!("`{}` becomes sensitive by the value beside it, which is an update in the plan", excerpt(&plain.text()))
    })
}
