//! Which Terraform a module was written for. It decides what `a / b` or `"$$"` means, since both versions accept them.

use crate::finding::Safety;
use crate::syntax::Attribute;

/// The signs of each version, gathered on the way through a module.
#[derive(Default)]
pub struct Dialect {
    /// Arguments with a `"${x}"`, the only way that 0.11 could write an expression.
    pub wrapped: usize,
    /// Arguments that start with a reference or a call, which 0.11 could not read.
    pub bare: usize,
    /// Something keeps 0.12 and everything after it from loading the module.
    pub is_rejected: bool,
    /// `required_version` rules out 0.11.
    pub asks_for_newer: bool,
}

impl Dialect {
    pub fn count(&mut self, attribute: &Attribute) {
        let code = attribute.file.slice(attribute.value);
        // `flatten([` is what this codemod writes around a list.
        let is_bare = code.first().is_some_and(u8::is_ascii_alphabetic)
            && !matches!(code, b"true" | b"false")
            && !code.starts_with(b"flatten([");
        self.bare += usize::from(is_bare);
    }

    /// A majority decides, as a person or another codemod may have rewritten a few arguments already.
    pub fn is_old(&self) -> bool {
        self.is_mostly_wrapped() || self.is_proved()
    }

    pub fn is_mostly_wrapped(&self) -> bool {
        self.wrapped > self.bare && !self.asks_for_newer
    }

    pub fn is_proved(&self) -> bool {
        self.is_rejected && self.bare == 0
    }

    /// Of a fix that brings back the value that 0.11 gave.
    pub fn safety(&self) -> Safety {
        match self.is_proved() {
            true => Safety::Safe,
            false => Safety::Safe.and_cost("the value changes if Terraform 0.12 or later already applies this module"),
        }
    }
}
