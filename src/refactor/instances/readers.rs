//! What becomes of one reference to a block that changes. The edits are small, so that those inside it can land too.

use super::change::{Change, Outcome, Presence, Way};
use super::conditions::Conditions;
use super::keys::Keys;
use super::nulls::Follower;
use super::spot::Spot;
use super::survey::Survey;
use crate::model::Version;
use crate::model::state::Key;
use crate::references::{Home, Role, Sensitivity, sensitivity_of};
use crate::rewrite::code::{Code, Place, unused_name};
use crate::rewrite::repetition::Repetition;
use crate::syntax::{Access, AccessKind, ExprKind, is_configuration};
use crate::text::{Edit, Span};

/// The first Terraform that has `one`.
const ONE_SINCE: Version = Version(0, 15, 0);
const NEEDS_LITERAL: &str =
    "Terraform takes no key there that has to be worked out; write a literal one, then run this again";

/// `Err` says why it cannot follow, and what to do.
type Followed = Result<Vec<Edit>, &'static str>;

pub struct Reader<'a, 'm> {
    pub survey: &'a Survey<'a, 'm>,
    pub nulls: &'a Follower<'a, 'm>,
    pub change: &'a Change<'m>,
    pub spot: &'a Spot<'m>,
}

impl Reader<'_, '_> {
    pub fn follow(&self, outcome: &mut Outcome) -> Result<(), &'static str> {
        let (spot, way) = (self.spot, &self.change.way);
        let around = self.survey.change_around(spot);
        // The old `count` or `for_each` goes.
        if around.is_some() && spot.is_in_repeater() {
            outcome.links.extend(around.map(|(position, _)| position));
            return Ok(());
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
    fn key(&self) -> Option<(&Access, Code)> {
        let step = self.spot.rest().first()?;
        let key = match &step.kind {
            AccessKind::Index(key) => self.spot.code(key.span),
            AccessKind::LegacyIndex(index) => Code::written(index.to_string()),
            AccessKind::Attribute(name) if self.spot.role() == Role::Value => Code::string(name),
            _ => return None,
        };
        Some((step, key))
    }

    fn address(&self) -> String {
        self.spot.text(self.spot.head()).into_owned()
    }

    fn is_in_module(&self) -> bool {
        self.survey.lineage.home.file(&self.spot.attribute.file.path).is_some()
    }

    /// Writes `before` and `after` in place of `start`, which the reference begins with, and `closing` at `end`.
    fn wrapped(&self, start: Span, opening: String, end: Span, closing: &str) -> Vec<Edit> {
        vec![self.spot.edit(start, opening), self.spot.edit(Span::at(end.end), closing)]
    }

    fn gaining(&self, keys: Option<&Keys>, presence: &Presence, outcome: &mut Outcome) -> Vec<Edit> {
        let (spot, address, role) = (self.spot, self.address(), self.spot.role());
        let key = keys
            .filter(|_| role == Role::Value)
            .map_or_else(|| self.change.only_key().to_string(), |it| it.at(0).text());
        let indexed = vec![spot.edit(Span::at(spot.head().end), format!("[{key}]"))];
        let takes_whole = match (role, spot.attribute.name()) {
            (Role::Dependency, "depends_on") => spot.rest().is_empty(),
            (Role::Object, name) => !matches!(name, "to" | "replace"),
            _ => false,
        };
        match (spot.rest().first().is_some_and(Access::is_splat), presence) {
            _ if takes_whole => Vec::new(),
            (true, _) if keys.is_some() => vec![spot.edit(spot.head(), format!("values({address})"))],
            (true, _) => Vec::new(),
            (_, Presence::Under { conditions, is_alone }) if !self.is_sure_of(conditions) => {
                if role == Role::Value {
                    self.nulls.follow(self.change, conditions, spot, outcome);
                    return self.or_null(&key, *is_alone);
                }
                let (name, at) = (spot.attribute.name(), self.survey.place(&spot.location()));
                let what = if name == "to" { "the `import`".to_owned() } else { format!("`{name}`") };
                outcome.costs.push(format!("{what} at {at} fails where `{}` has no instance", self.change.address));
                indexed
            }
            _ => indexed,
        }
    }

    /// Whether the reference does no harm where `needed` do not hold. A test asserts that what it reads is there.
    fn is_sure_of(&self, needed: &Conditions) -> bool {
        let (spot, module) = (self.spot, self.survey.lineage.home);
        spot.is_caught(0)
            || spot.attribute.name() == "depends_on"
            || !is_configuration(&spot.attribute.file.path)
            || self.is_in_module() && spot.conditions(module, |it| self.survey.repeater(it)).imply(needed)
    }

    /// `one` fails for a second instance, and spreads a mark inside its result over all of it.
    fn or_null(&self, key: &str, is_alone: bool) -> Vec<Edit> {
        let (spot, address, module) = (self.spot, self.address(), self.survey.lineage.home);
        let has_one = module.requirements().terraform.allows_at_least(ONE_SINCE);
        let (opening, closing) = match spot.place(0) {
            _ if is_alone && has_one && !self.may_hold_marks() => (format!("one({address}[*]"), ")"),
            place if place <= Place::Element => (format!("length({address}) > 0 ? {address}[{key}]"), " : null"),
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

    fn losing(&self, keys: Option<&Keys>) -> Vec<Edit> {
        let (spot, address) = (self.spot, self.address());
        let all = match keys {
            None => format!("[{address}]"),
            Some(keys) => format!("{{ {} = {address} }}", keys.at(0).at(Place::Key)),
        };
        let is_only_argument = |function| matches!(spot.arguments_of(function, 1), Some([_]));
        match (self.key(), spot.rest()) {
            (Some((step, key)), _) if self.is_only_key(&key) => vec![spot.edit(step.span, "").discarding()],
            (_, []) if is_only_argument("length") => vec![self.without_count()],
            (_, []) if is_only_argument("values") => vec![spot.replace(1, &Code::written(format!("[{address}]")))],
            (_, []) if is_only_argument("one") && keys.is_none() => vec![spot.replace(1, &Code::written(address))],
            (_, [splat, ..]) if splat.is_splat() && keys.is_none() => match spot.above(1) {
                Some(call) if is_only_argument("one") && self.reach().end == spot.reference().span.end => {
                    let closing = Span::new(spot.reference().span.end, call.span.end);
                    vec![spot.edit(call.span.to(splat.span), address), spot.edit(closing, "")]
                }
                _ => Vec::new(),
            },
            _ => vec![spot.edit(spot.head(), all)],
        }
    }

    /// `1` for `length(a)`, and for `length(a) > 0 ? x : null`, nothing but `x`.
    fn without_count(&self) -> Edit {
        let (spot, address) = (self.spot, self.address());
        match spot.above(3).map(|outer| (outer, &outer.kind)) {
            Some((outer, ExprKind::Conditional(parts)))
                if spot.text(parts[0].span) == format!("length({address}) > 0")
                    && matches!(parts[2].kind, ExprKind::Null)
                    && let Some(rest) =
                        spot.text(parts[1].span).strip_prefix(&format!("{address}[{}]", self.change.only_key()))
                    && parts[1].free_references().len() == 1
                    && parts[1].as_reference().is_some() =>
            {
                spot.edit(outer.span, format!("{address}{rest}"))
            }
            _ => spot.replace(1, &Code::number(1)),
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

    /// The splat that follows the address, with the steps that it applies to each element.
    fn reach(&self) -> Span {
        let (splat, rest) = (&self.spot.rest()[0], &self.spot.rest()[1..]);
        let reached = rest.iter().take_while(|step| matches!(splat.kind, AccessKind::Splat) || step.is_dotted());
        splat.span.to(reached.last().unwrap_or(splat).span)
    }

    /// Whether `key` is the reader's own, and the reader changes in the same way, with the same keys.
    fn is_own_key(&self, key: &Code, keys: &Keys) -> bool {
        self.survey.change_around(self.spot).is_some_and(|(_, reader)| {
            reader.old.name() == self.change.old.name()
                && reader.new.name() == self.change.new.name()
                && reader.old.key().is_some_and(|own| own.is_like(key))
                && reader.keys().is_some_and(|own| own.are_alike(keys))
        })
    }

    /// Puts `opening` and `closing` around the key in `step`.
    fn around_key(&self, step: &Access, key: &Code, opening: &str, closing: &str) -> Followed {
        let spot = self.spot;
        let is_import = spot.attribute.name() == "to" && self.is_in_module();
        (spot.role() == Role::Value || is_import).then_some(()).ok_or(NEEDS_LITERAL)?;
        Ok(match &step.kind {
            AccessKind::Index(inner) => {
                let (before, after) =
                    (Span::new(step.span.start, inner.span.start), Span::new(inner.span.end, step.span.end));
                let (opening, closing) =
                    (format!("{}{opening}", spot.text(before)), format!("{closing}{}", spot.text(after)));
                vec![spot.edit(before, opening), spot.edit(after, closing)]
            }
            _ => vec![spot.edit(step.span, format!("[{opening}{}{closing}]", key.text()))],
        })
    }

    /// How many of the layout's keys may stand as literals here.
    fn literal_names(&self) -> &[String] {
        let layout = &self.change.layout;
        if self.spot.role() == Role::Value { &layout.names[..layout.shared] } else { &layout.names }
    }

    fn naming(&self, keys: &Keys) -> Followed {
        let (spot, address) = (self.spot, self.address());
        if let Some((step, key)) = self.key() {
            let literal =
                key.constant().and_then(|key| self.literal_names().get(key.as_text()?.parse::<usize>().ok()?));
            return match literal {
                Some(name) => Ok(vec![spot.edit(step.span, format!("[{}]", Key::Name(name.clone())))]),
                None if self.is_own_key(&key, keys) => Ok(vec![spot.edit(step.span, "[each.key]")]),
                None => self.around_key(step, &key, &format!("{}[", spot.fitted(&keys.all, Place::Base)), "]"),
            };
        }
        let name = unused_name("key", |name| spot.reference().reads(name));
        let opening = format!("[for {name} in {} : {address}[{name}]", spot.fitted(&keys.all, Place::Collection));
        Ok(match (spot.rest().first(), spot.arguments_of("element", 1), spot.above(1)) {
            (None, ..) if spot.arguments_of("length", 1).is_some() => vec![spot.replace(0, &keys.all)],
            (None, ..) => vec![spot.edit(spot.head(), opening + "]")],
            (Some(splat), Some([_, index]), Some(call))
                if self.is_own_key(&spot.code(index.span), keys) && self.reach().end == spot.reference().span.end =>
            {
                let closing = Span::new(spot.reference().span.end, call.span.end);
                vec![spot.edit(call.span.to(splat.span), format!("{address}[each.key]")), spot.edit(closing, "")]
            }
            (Some(splat), ..) => self.wrapped(spot.head().to(splat.span), opening, self.reach(), "]"),
        })
    }

    fn numbering(&self, keys: &Keys) -> Followed {
        let (spot, address) = (self.spot, self.address());
        if let Some((step, key)) = self.key() {
            let position = |key: &str| self.literal_names().iter().position(|name| name == key);
            return match key.constant().and_then(|key| position(&key.as_text()?)) {
                Some(index) => Ok(vec![spot.edit(step.span, format!("[{index}]"))]),
                None if self.is_own_key(&key, keys) => Ok(vec![spot.edit(step.span, "[count.index]")]),
                None => {
                    self.around_key(step, &key, &format!("index({}, ", spot.fitted(&keys.all, Place::Element)), ")")
                }
            };
        }
        if spot.rest().is_empty() && spot.arguments_of("length", 1).is_some() {
            return Ok(vec![spot.replace(0, &keys.all)]);
        }
        let list = spot.fitted(&keys.all, Place::Collection);
        let all = format!("{{ for position, key in {list} : key => {address}[position] }}");
        // `${{` would be hard to read, and `terraform fmt` parts it.
        let is_interpolated = spot.above(1).is_some_and(|outer| matches!(outer.kind, ExprKind::Wrapped(_)));
        Ok(vec![spot.edit(spot.head(), if is_interpolated { format!(" {all}") } else { all })])
    }
}
