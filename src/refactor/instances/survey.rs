//! One search for all that names the blocks that change.

use std::collections::HashMap;

use super::change::{Change, Outcome};
use super::nulls::Follower;
use super::own_keys;
use super::readers::Reader;
use super::spot::Spot;
use crate::model::{Address, Context};
use crate::prose::names_in;
use crate::references::{Lineage, Mentions};
use crate::rewrite::code::Code;
use crate::text::Location;

/// The changes of one module.
pub struct Survey<'a, 'm> {
    pub lineage: &'a Lineage<'m>,
    pub context: Context<'m>,
    changes: &'a [Change<'m>],
    positions: HashMap<&'a Address, usize>,
}

impl<'a, 'm> Survey<'a, 'm> {
    /// The change of the block that `spot` is in, and its position.
    pub fn change_around(&self, spot: &Spot) -> Option<(usize, &'a Change<'m>)> {
        self.lineage.home.file(&spot.attribute.file.path)?;
        self.positions.get(&spot.holder.address).map(|&position| (position, &self.changes[position]))
    }

    /// The new `count` or `for_each` of the block at `address`, if that changes.
    pub fn repeater(&self, address: &Address) -> Option<Option<Code>> {
        self.positions.get(address).map(|&position| self.changes[position].new.value().cloned())
    }

    pub fn place(&self, at: &Location) -> String {
        let file = self.context.snapshot.file(&at.file.path);
        file.map_or(at.clone(), |file| file.saved_location(at)).seen_from(&self.lineage.home.dir)
    }
}

/// Adds to each of `outcomes` what its change means for the code that reads it, and for its own `count` or `each`.
pub fn follow<'m>(lineage: &Lineage<'m>, context: Context<'m>, changes: &[Change<'m>], outcomes: &mut [Outcome]) {
    let positions = changes.iter().enumerate().map(|(position, change)| (&change.address, position)).collect();
    let survey = Survey { lineage, context, changes, positions };
    let (mentions, nulls) = (Mentions::of_any(lineage, changes.iter().map(|it| &it.address)), Follower::new(&survey));
    let mut unparsed = HashMap::new();
    for code in &mentions.unparsed {
        unparsed.extend(names_in(&code.text()).map(|word| (word.to_owned(), code)));
    }
    for (change, outcome) in changes.iter().zip(outcomes) {
        let address = &change.address;
        outcome.obstacles.extend(unparsed.get(address.name()).map(|code| {
            format!("{} may read `{address}`, and cannot be parsed; repair it, then run this again", survey.place(code))
        }));
        own_keys::rewrite(&survey, change, outcome);
        for mention in mentions.to(address) {
            let (at, known) = (&mention.name, outcome.edits.len());
            let spot = context.snapshot.file(&at.file.path).ok().and_then(|file| Spot::at(file, at.span));
            let followed = match &spot {
                Some(spot) => Reader { survey: &survey, nulls: &nulls, change, spot }.follow(outcome),
                // It is in quotes, as Terraform 0.11 wrote `depends_on`.
                None if at.file.bytes.get(at.span.end) == Some(&b'"') => Ok(()),
                None => Err("it is in quotes; take them away, then run this again"),
            };
            let why = match followed {
                Err(why) => why,
                Ok(()) if outcome.edits.len() == known => continue,
                Ok(()) if at.file.is_json() => "tfmod does not edit JSON, so do it by hand",
                Ok(()) if mention.is_shared => {
                    "another module that the file runs may use that too; move it into the `run` blocks that need it"
                }
                Ok(()) => {
                    outcome.references += 1;
                    continue;
                }
            };
            outcome.obstacles.push(format!("{} names `{address}`, and {why}", survey.place(at)));
        }
    }
}
