//! What a variable makes of the value that it is given.

use std::rc::Rc;

use super::reading::{Frame, Reading};
use super::term::{Head, Meaning};
use crate::eval::{Type, Value};
use crate::model::{Address, Resource};
use crate::references::Scope;
use crate::syntax::lexer;

const SENSITIVE: &str = "sensitive()";

impl<'a> Reading<'a> {
    pub(super) fn variable(&self, frame: &Rc<Frame<'a>>, address: &Address) -> Option<Meaning> {
        let (meanings, declared) = (self.meanings, frame.module.definition(address)?);
        let own = |name| Some(self.attribute(frame, declared.attribute(name)?, &mut Scope::default()));
        let flag = |name| own(name).map(|flag| meanings.value(flag));
        let given = match &frame.caller {
            None => meanings.name(address),
            Some(call) => {
                let argument = call.definition.attribute(address.name());
                let passed = argument.map(|it| self.within(call, |scope| self.attribute(&call.frame, it, scope)));
                match (passed, own("default")) {
                    (Some(passed), Some(default)) if flag("nullable") == Some(Value::Bool(false)) => {
                        self.or_default(passed, default)
                    }
                    (passed, default) => passed.or(default)?,
                }
            }
        };
        let is_this = |(dir, variable): &(_, _)| frame.module.dir == *dir && address == variable;
        if self.manner.is_lenient || self.manner.transparent.iter().any(is_this) {
            return Some(given);
        }
        let typed = self.typed(given, &declared);
        let gains_mark = flag("sensitive") == Some(Value::Bool(true)) && !self.is_marked(typed);
        Some(if gains_mark { meanings.form(SENSITIVE, vec![typed]) } else { typed })
    }

    fn or_default(&self, passed: Meaning, default: Meaning) -> Meaning {
        match self.meanings.term(passed).head {
            Head::Null => default,
            Head::Literal(_) | Head::Text(_) | Head::Template | Head::Tuple | Head::Object => passed,
            _ => self.meanings.form("or default", vec![passed, default]),
        }
    }

    fn typed(&self, given: Meaning, declared: &Resource) -> Meaning {
        let Some(written) = declared.attribute("type") else { return given };
        let Ok(wanted) = written.expr().map(Type::of) else { return self.meanings.unread() };
        let words = lexer::tokens(&written.file, written.value).map(|(token, _)| written.file.text(token.span));
        let text: String = words.filter(|word| !word.trim().is_empty() && word != ",").collect();
        match wanted == Type::Any || self.type_of(given).is_some_and(|own| own == text) {
            true => given,
            false => self.meanings.converted(given, text, |value| wanted.convert(value)),
        }
    }

    /// The type that it is certain to have, as a variable's `type` without blanks or commas.
    fn type_of(&self, meaning: Meaning) -> Option<String> {
        let term = self.meanings.term(meaning);
        match &term.head {
            Head::As(wanted) => Some(wanted.clone()),
            Head::Template => Some("string".to_owned()),
            Head::Name(name) if name.starts_with("path.") || name == "terraform.workspace" => Some("string".to_owned()),
            Head::Form(name) if name == SENSITIVE => self.type_of(term.parts[0]),
            _ => None,
        }
    }

    /// Whether all of it is certain to be sensitive.
    fn is_marked(&self, meaning: Meaning) -> bool {
        let term = self.meanings.term(meaning);
        match &term.head {
            Head::Form(name) => name == SENSITIVE,
            Head::Template | Head::As(_) | Head::Get => term.parts.iter().any(|part| self.is_marked(*part)),
            _ => false,
        }
    }
}
