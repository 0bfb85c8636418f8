//! A step into an argument of any type. Terraform accepts every path there, and a dot works only on an object, a key
//! only on a map.

use super::{
    Defect, Form, INERT, Next, Origin, Place, REJECTED, Resolver, SegmentKind, Stuck, Unchecked, ignores_all_of,
};
use crate::model::Step;
use crate::syntax::is_identifier;

impl<'a> Resolver<'a, '_> {
    pub(super) fn any_type(&mut self, origin: Origin<'a>) -> Next<'a> {
        let values = &self.facts.values;
        match (values.form(origin), &self.rest[0].kind) {
            (Some(Form::String), _) => return Err(self.inside("a string", &self.effect_of_next_step())),
            (Some(Form::Object), SegmentKind::Key(key)) => self.key_of_object(origin, key)?,
            (Some(Form::Map), SegmentKind::Name(key)) if is_identifier(key) => {
                self.out.defects.push(Defect::DottedKey);
                self.out.is_inert = true;
                self.step(Step::Key(key.clone()));
            }
            (None, SegmentKind::Name(_) | SegmentKind::Key(_)) => {
                self.out.unchecked = Some(Unchecked::UnknownType);
                self.as_written()?;
            }
            _ => self.as_written()?,
        }
        Ok(Place::AnyType(match self.out.path.last() {
            Some(Step::Name(key) | Step::Key(key)) => values.part(origin, key),
            Some(Step::Index(index)) => values.part(origin, &index.to_string()),
            _ => Origin::Unknown,
        }))
    }

    fn key_of_object(&mut self, object: Origin, key: &str) -> Result<(), Stuck> {
        // A dot reaches only a name that the code sets.
        if !is_identifier(key) || object.lacks(key) {
            let advice = format!(
                "`{0}` is an object, and only a map has keys; write `{0}` to ignore all of it, or make it a map with \
                 `tomap(...)`, which is itself a change to the value",
                self.so_far()
            );
            return Err(Stuck::new(Defect::StringKey.description(), self.effect_of_next_step(), advice));
        }
        self.string_key();
        self.step(Step::Name(key.to_owned()));
        Ok(())
    }

    /// What Terraform does with a step that does not fit the value.
    fn effect_of_next_step(&self) -> String {
        match self.rest {
            _ if !self.entry.is_well_formed() || !self.out.fits_schema => REJECTED.to_owned(),
            [last] if matches!(last.kind, SegmentKind::Key(_)) && !self.out.is_inert => ignores_all_of(&self.so_far()),
            _ => INERT.to_owned(),
        }
    }
}
