//! What becomes of one reference to a block that changes. The edits are small, so that those inside it can land too.

use super::change::{Change, Outcome, Way};
use super::nulls::Follower;
use super::spot::Spot;
use super::survey::Survey;
use crate::references::Role;
use crate::rewrite::code::Code;
use crate::rewrite::repetition::Repetition;
use crate::syntax::{Access, AccessKind};
use crate::text::{Edit, Span};

/// The old `for_each` lives on in what stands for `each`, where nothing would update it.
const TAKES_KEYS: &str = "takes its own instances from it; change that block by itself first, then run this again";

pub struct Reader<'a, 'm> {
    pub survey: &'a Survey<'a, 'm>,
    pub nulls: &'a Follower<'a, 'm>,
    pub change: &'a Change<'m>,
    pub spot: &'a Spot<'m>,
}

impl Reader<'_, '_> {
    /// `Err` says why it cannot follow, and what to do.
    pub fn follow(&self, outcome: &mut Outcome) -> Result<(), &'static str> {
        let (spot, way) = (self.spot, &self.change.way);
        let around = self.survey.change_around(spot);
        // The old `count` or `for_each` goes.
        if let Some((position, reader)) = around.filter(|_| spot.is_in_repeater()) {
            outcome.links.push(position);
            return if matches!(reader.old, Repetition::ForEach(_)) { Err(TAKES_KEYS) } else { Ok(()) };
        }
        let edits = match way {
            Way::Gains(keys, presence) => self.gaining(keys.as_ref(), presence, outcome),
            _ if spot.role() != Role::Value && self.key().is_none() => Vec::new(),
            Way::Loses(keys) => self.losing(keys.as_ref()),
            Way::Names(keys) => self.naming(keys)?,
            Way::Numbers(keys) => self.numbering(keys)?,
        };
        outcome.links.extend(around.filter(|_| !edits.is_empty()).map(|(position, _)| position));
        outcome.edits.extend(edits);
        Ok(())
    }

    /// The step that picks an instance, with its key as code.
    pub fn key(&self) -> Option<(&Access, Code)> {
        let step = self.spot.rest().first()?;
        let key = match &step.kind {
            AccessKind::Index(key) => self.spot.code(key.span),
            AccessKind::LegacyIndex(index) => Code::written(index.to_string()),
            AccessKind::Attribute(name) if self.spot.role() == Role::Value => Code::string(name),
            _ => return None,
        };
        Some((step, key))
    }

    pub fn address(&self) -> String {
        self.spot.text(self.spot.head()).into_owned()
    }

    pub fn is_in_module(&self) -> bool {
        self.survey.lineage.home.file(&self.spot.attribute.file.path).is_some()
    }

    /// Writes `opening` in place of `start`, which the reference begins with, and `closing` at `end`.
    pub fn wrapped(&self, start: Span, opening: String, end: Span, closing: &str) -> Vec<Edit> {
        vec![self.spot.edit(start, opening), self.spot.edit(Span::at(end.end), closing)]
    }

    /// The splat that follows the address, with the steps that it applies to each element.
    pub fn reach(&self) -> Span {
        let (splat, rest) = (&self.spot.rest()[0], &self.spot.rest()[1..]);
        let reached = rest.iter().take_while(|step| matches!(splat.kind, AccessKind::Splat) || step.is_dotted());
        splat.span.to(reached.last().unwrap_or(splat).span)
    }

    /// The call that is around the reference, if the splat that follows the address reaches to the reference's end.
    pub fn call_on_splat(&self) -> Option<Span> {
        let is_whole = self.spot.rest().first().is_some_and(Access::is_splat)
            && self.reach().end == self.spot.reference().span.end;
        self.spot.above(1).filter(|_| is_whole).map(|call| call.span)
    }

    /// Writes `instance` in place of the splat, and drops the `call` around it.
    pub fn picked(&self, call: Span, instance: String) -> Vec<Edit> {
        let (spot, closing) = (self.spot, Span::new(self.spot.reference().span.end, call.end));
        vec![spot.edit(call.to(spot.rest()[0].span), instance).discarding(), spot.edit(closing, "").discarding()]
    }

    pub fn is_only_argument(&self, function: &str) -> bool {
        matches!(self.spot.arguments_of(function, 1), Some([_]))
    }
}
