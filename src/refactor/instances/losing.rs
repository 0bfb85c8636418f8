//! A reference to a block whose one instance loses its key.

use super::change::Way;
use super::folding;
use super::keys::Keys;
use super::readers::Reader;
use crate::model::state::Key;
use crate::references::Role;
use crate::rewrite::code::{Code, Place};
use crate::rewrite::repetition::Repetition;
use crate::syntax::Access;
use crate::text::Edit;

impl Reader<'_, '_> {
    pub fn losing(&self, keys: Option<&Keys>) -> Vec<Edit> {
        let (spot, address) = (self.spot, self.address());
        let all = match keys {
            None => format!("[{address}]"),
            Some(keys) => format!("{{ {} = {address} }}", keys.at(0).at(Place::Key)),
        };
        let is_picked = || {
            let index = spot.arguments_of("element", 1).and_then(|args| args.get(1));
            self.is_only_argument("one") || index.is_some_and(|index| self.is_only_key(&spot.code(index.span)))
        };
        match (self.key(), spot.rest()) {
            (Some((step, key)), _) if self.is_only_key(&key) => vec![spot.edit(step.span, "").discarding()],
            (_, []) if self.is_only_argument("length") => folding::replace(spot, 1, &Code::number(1)),
            (_, []) if self.is_only_argument("values") => {
                let is_splatted = spot.step_after(1).is_some_and(Access::is_splat);
                vec![spot.replace(1, &Code::written(if is_splatted { address } else { format!("[{address}]") }))]
            }
            (_, []) if self.is_only_argument("one") && keys.is_none() => vec![spot.replace(1, &Code::written(address))],
            // A splat makes a list of one object by itself.
            (_, [splat, ..]) if splat.is_splat() && keys.is_none() => {
                self.call_on_splat().filter(|_| is_picked()).map_or(Vec::new(), |call| self.picked(call, address))
            }
            _ => vec![spot.edit(spot.head(), all)],
        }
    }

    /// Whether `key` can only be that of the one instance. Any other fails, which the code may count on.
    fn is_only_key(&self, key: &Code) -> bool {
        let (spot, only) = (self.spot, self.change.only_key());
        let own = match &only {
            Key::Index(index) => index.to_string(),
            Key::Name(name) => name.clone(),
        };
        let is_first_index = || {
            let reader = Repetition::of(&spot.definition(self.survey.lineage.home));
            let is_single = self.survey.change_around(spot).is_some_and(|(_, it)| matches!(it.way, Way::Loses(None)));
            only == Key::Index(0) && key.text() == "count.index" && (is_single || reader.switch().is_some())
        };
        spot.role() != Role::Value
            || key.constant().and_then(|key| key.as_text()).is_some_and(|key| *key == own)
            || self.change.keys().is_some_and(|keys| keys.at(0).is_like(key))
            || is_first_index()
    }
}
