//! A reference to a block whose one instance gets a key.

use super::change::{Outcome, Presence};
use super::conditions::Conditions;
use super::keys::Keys;
use super::readers::Reader;
use crate::model::{Kind, Version};
use crate::references::{Home, Role, Sensitivity, sensitivity_of};
use crate::rewrite::code::Place;
use crate::syntax::{Access, Expr, is_configuration, is_identifier};
use crate::text::{Edit, Span};

/// The first Terraform that has `one`.
const ONE_SINCE: Version = Version(0, 15, 0);

impl Reader<'_, '_> {
    pub fn gaining(&self, keys: Option<&Keys>, presence: &Presence, outcome: &mut Outcome) -> Vec<Edit> {
        let (spot, address, role) = (self.spot, self.address(), self.spot.role());
        let key = keys
            .filter(|_| role == Role::Value)
            .map_or_else(|| self.change.only_key().to_string(), |it| it.at(0).text());
        let mut indexed = vec![spot.edit(Span::at(spot.head().end), format!("[{key}]"))];
        indexed.extend(self.dotted_output());
        let takes_whole = match (role, spot.attribute.name()) {
            (Role::Dependency, "depends_on") => spot.rest().is_empty(),
            (Role::Object, "from") => true,
            // An address that goes on into a module names one instance of it.
            (Role::Object, "target") => spot.rest().is_empty(),
            _ => false,
        };
        match (spot.rest().first().is_some_and(Access::is_splat), presence) {
            _ if takes_whole => Vec::new(),
            (true, _) => {
                if let Presence::Under { conditions, .. } = presence
                    && self.takes_element()
                    && !self.is_sure_of(conditions)
                {
                    outcome.costs.push(self.failure("the index"));
                }
                Vec::from_iter(keys.map(|_| spot.edit(spot.head(), format!("values({address})"))))
            }
            (_, Presence::Under { conditions, is_alone }) if !self.is_sure_of(conditions) => {
                if role == Role::Value {
                    self.nulls.follow(self.change, conditions, spot, outcome);
                    return self.or_null(&key, *is_alone).into_iter().chain(self.dotted_output()).collect();
                }
                let name = spot.attribute.name();
                outcome.costs.push(self.failure(&if name == "to" {
                    "the `import`".to_owned()
                } else {
                    format!("`{name}`")
                }));
                indexed
            }
            (_, Presence::Under { conditions, .. }) if spot.catcher(0).is_some() && !self.is_under(conditions) => {
                self.nulls.follow(self.change, conditions, spot, outcome);
                indexed
            }
            _ => indexed,
        }
    }

    /// `.name` for `["name"]`, which Terraform refuses after the key of a module's instance.
    fn dotted_output(&self) -> Option<Edit> {
        let step =
            self.spot.rest().first().filter(|it| self.change.address.kind() == Kind::Module && !it.is_dotted())?;
        Some(self.spot.edit(step.span, format!(".{}", step.name().filter(|name| is_identifier(name))?)))
    }

    fn failure(&self, what: &str) -> String {
        format!(
            "{what} at {} fails where `{}` has no instance",
            self.survey.place(&self.spot.location()),
            self.change.address
        )
    }

    /// Whether the reference does not fail where `needed` do not hold.
    fn is_sure_of(&self, needed: &Conditions) -> bool {
        self.spot.catcher(0).is_some() || self.spot.attribute.name() == "depends_on" || self.is_under(needed)
    }

    /// Whether it is only worked out where `needed` hold. A test asserts that what it reads is there.
    fn is_under(&self, needed: &Conditions) -> bool {
        let (spot, module) = (self.spot, self.survey.lineage.home);
        !is_configuration(&spot.attribute.file.path)
            || self.is_in_module() && spot.conditions(module, |it| self.survey.repeater(it)).imply(needed)
    }

    /// `one` fails for a second instance, and spreads a mark inside its result over all of it.
    fn or_null(&self, key: &str, is_alone: bool) -> Vec<Edit> {
        let (spot, address, module) = (self.spot, self.address(), self.survey.lineage.home);
        let has_one = module.requirements().terraform.allows_at_least(ONE_SINCE);
        let (opening, closing) = match spot.place(0) {
            _ if is_alone && has_one && !self.may_hold_marks() => (format!("one({address}[*]"), ")"),
            Place::Argument | Place::Element => (format!("length({address}) > 0 ? {address}[{key}]"), " : null"),
            _ => (format!("(length({address}) > 0 ? {address}[{key}]"), " : null)"),
        };
        self.wrapped(spot.head(), opening, spot.reference().span, closing)
    }

    fn may_hold_marks(&self) -> bool {
        let (context, module) = (self.survey.context, self.survey.lineage.home);
        let path = Vec::from_iter(self.spot.rest().iter().filter_map(Access::name));
        let Some(last) = path.last() else { return true };
        let schema = context.inputs.schemas.candidates(module, &self.change.definition).next();
        let is_scalar = match schema.as_ref().and_then(|schema| schema.root.field_at(&path)) {
            Some(field) => field.shape.is_scalar(),
            None => matches!(last.rsplit('_').next(), Some("id" | "arn" | "name")),
        };
        !is_scalar && sensitivity_of(&Home::new(context, module), self.spot.reference()) != Sensitivity::Plain
    }

    /// Whether an element is taken from the list that its splat gives.
    fn takes_element(&self) -> bool {
        let is_list = |args: &[Expr]| args.first().is_some_and(|it| it.span == self.spot.reference().span);
        self.call_on_splat().is_some() && self.spot.arguments_of("element", 1).is_some_and(is_list)
            || self.reach().end < self.spot.reference().span.end
    }
}
