//! Each way of `tfmod move`.

use super::{Change, Chooser, OBJECTS};
use crate::generated::survey::Declared;

impl<'a> Chooser<'a> {
    pub(super) fn move_to_file(&self) -> Option<Change> {
        let first = self.one(|it| !it.is_any(&["provider."]))?;
        let (blocks, file) = (self.perhaps_with_others(first, |_| true), self.dice.pick(&["other.tf", "third.tf"]));
        // One that is in `other.tf` already stays, which is no refusal.
        Some(Change::codemod("move to a file", format!("move {blocks} {file} {}", first.dir)))
    }

    pub(super) fn move_to_new_module(&self) -> Option<Change> {
        let (dir, name) = (&self.one(|it| it.is_any(OBJECTS))?.dir, self.new_name());
        let new_dir = format!("{}/{name}", if dir == "." { "modules" } else { self.dice.pick(&["..", "parts"]) });
        Some(Change::new("move --new", format!("move {} module.{name} {dir} --new {new_dir}", self.cargo(dir, "")?)))
    }

    pub(super) fn move_into_child(&self) -> Option<Change> {
        let Declared { dir, address: call, .. } = self.call(|_| true)?;
        Some(Change::new("move into a child", format!("move {} {call} {dir}", self.cargo(dir, call)?)))
    }

    pub(super) fn move_out_of_child(&self) -> Option<Change> {
        let call = self.call(|_| true)?;
        Some(Change::new("move out of a child", format!("move {} . {}", self.cargo_inside(call)?, call.dir)))
    }

    pub(super) fn move_between_siblings(&self) -> Option<Change> {
        let from = self.call(|_| true)?;
        let Declared { dir, address: to, .. } = self.call(|it| it.dir == from.dir && it.address != from.address)?;
        Some(Change::new("move between siblings", format!("move {} {to} {dir}", self.cargo_inside(from)?)))
    }

    /// Nearly always one that a block can cross: it has one instance, and its module has no other call.
    fn call(&self, is_wanted: impl Fn(&Declared) -> bool) -> Option<&'a Declared> {
        let has_own_module =
            |call: &Declared| self.declared.iter().filter(|it| it.callee() == call.callee()).count() == 1;
        let takes_any = self.dice.chance(5);
        self.one(|it| {
            it.is_any(&["module."]) && is_wanted(it) && (takes_any || !it.is_repeated() && has_own_module(it))
        })
    }

    /// Blocks of the module in `dir`, other than `destination`.
    fn cargo(&self, dir: &str, destination: &str) -> Option<String> {
        let prefixes = if self.dice.chance(10) { &["local."] } else { OBJECTS };
        let is_wanted = |it: &Declared| it.dir == dir && it.is_any(prefixes) && it.address != destination;
        Some(self.perhaps_with_others(self.one(is_wanted)?, is_wanted))
    }

    /// Blocks of the module of `call`, or at times of one that it calls.
    fn cargo_inside(&self, call: &Declared) -> Option<String> {
        let dir = call.callee()?;
        let deeper = self.call(|it| it.dir == dir).filter(|_| self.dice.chance(40));
        let rest = deeper.map_or_else(|| self.cargo(&dir, ""), |inner| self.cargo_inside(inner))?;
        Some(format!("{}.{rest}", call.address))
    }
}
