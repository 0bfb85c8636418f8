//! What a bump makes of one version constraint.

use std::fmt;

use super::from::FromFilter;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Constraint, Dialect, Floor, Release, Terms};
use crate::prose::excerpt;
use crate::syntax::{quote, unquote};
use crate::text::{Edit, Location};

/// What a constraint is to become.
pub struct Wanted {
    text: String,
    dialect: Dialect,
    form: Form,
}

enum Form {
    /// It takes the place of the lower bound or the pin.
    Release(Release),
    Whole(Terms),
    /// The lower bound or the pin keeps its version, and gets this operator.
    Operator(Floor),
}

/// A constraint's new text.
pub struct Rewrite {
    pub text: String,
    pub old: Constraint,
    pub new: Constraint,
    pub safety: Safety,
    notes: Vec<String>,
    goes_back: bool,
}

/// Every version of Terraform reads what a bump writes.
pub fn fix(summary: String, edits: Vec<Edit>, safety: Safety) -> Remedy {
    Remedy::Fix(Fix { suits_legacy_syntax: true, ..Fix::new(summary, edits, safety) })
}

/// The cost of a bump downwards.
pub fn going_back(old: &str) -> String {
    format!("it goes back from `{old}`, and the code or its state may need what came later")
}

/// The instruction for bumping `what`.
pub fn action(what: &str, to: Option<&impl fmt::Display>) -> String {
    format!("bump {what} to {}", to.map_or("the version that is given".to_owned(), |to| format!("`{to}`")))
}

pub fn are_written_alike(one: &str, other: &str) -> bool {
    one.replace(' ', "") == other.replace(' ', "")
}

/// The constraint at `place`, if it is written out. Terraform takes a number for its text.
fn literal(place: &Location) -> Option<String> {
    let written = place.text();
    unquote(&written).or_else(|| written.parse::<f64>().is_ok().then(|| written.to_string()))
}

impl Wanted {
    pub fn parse(text: &str, dialect: Dialect) -> Result<Self, String> {
        let whole = || Terms::parse(text, dialect).filter(|terms| terms.releases().is_some());
        let part = Release::parse(text).map(Form::Release).or(Floor::parse(text).map(Form::Operator));
        let form = match part.or_else(|| whole().map(Form::Whole)) {
            Some(Form::Whole(terms)) if !terms.constraint().can_be_met() => {
                return Err(format!("no version meets `{}`", excerpt(text)));
            }
            Some(form) => form,
            None => {
                let forms = "a version, such as 5.30.0, nor a constraint, such as '>= 5.30, < 6.0'";
                return Err(format!("`{}` is neither {forms}", excerpt(text)));
            }
        };
        Ok(Self { text: text.to_owned(), dialect, form })
    }

    pub fn release(&self) -> Option<&Release> {
        let Form::Release(release) = &self.form else { return None };
        Some(release)
    }

    pub fn names_prerelease(&self) -> bool {
        match &self.form {
            Form::Release(release) => release.is_prerelease(),
            Form::Whole(terms) => terms.releases().iter().flatten().any(Release::is_prerelease),
            Form::Operator(_) => false,
        }
    }

    /// Whether `from` picks the constraint at `place`. One that is not written out may be meant, so it does.
    pub fn is_for(&self, place: &Location, from: &FromFilter) -> bool {
        let Some(old) = literal(place) else {
            from.count_match();
            return true;
        };
        if self.rewrite(&old).is_ok_and(|rewrite| rewrite.is_none()) {
            from.count_match();
        }
        from.picks(Some(&old), &self.text)
    }

    /// The finding for the constraint at `place`, if that has to change. `judge` may change what the fix costs.
    pub fn finding(
        &self,
        subject: &str,
        place: Location,
        from: &FromFilter,
        judge: impl FnOnce(&mut Rewrite),
    ) -> Option<Finding> {
        let written = place.text();
        let literal = literal(&place);
        let message = format!("the version is `{}`", excerpt(literal.as_deref().unwrap_or(&written)));
        let rewrite = match &literal {
            Some(old) => self.rewrite(old).transpose()?,
            None => Err(format!("it is not a plain string, so write `{self}` where its value comes from")),
        };
        Some(match rewrite {
            Ok(mut rewrite) => {
                // Whoever names the old version knows that it is a later one.
                if rewrite.goes_back && !from.is_given() {
                    rewrite.add_cost(going_back(literal.as_deref().unwrap_or_default()));
                }
                judge(&mut rewrite);
                let edit = Edit::replace(&place.file, place.span, quote(&rewrite.text));
                rewrite.finding(subject, place, message, vec![edit])
            }
            Err(advice) => Finding::new(subject, place, message, Remedy::Manual(advice)),
        })
    }

    /// What to write where there is no constraint yet. An operator alone has no version to keep there.
    pub fn first(&self) -> Option<Rewrite> {
        let terms = match &self.form {
            Form::Release(release) if release.is_prerelease() => Terms::pinned(release, self.dialect),
            Form::Release(release) => Terms::none(self.dialect).bumped(release),
            Form::Whole(terms) => terms.clone(),
            Form::Operator(_) => return None,
        };
        Some(Rewrite::new(Constraint::default(), &terms))
    }

    /// There is none if `old` is as wanted. The error says why it cannot be.
    fn rewrite(&self, old: &str) -> Result<Option<Rewrite>, String> {
        let terms = Terms::parse(old, self.dialect);
        let rewrite = match (&self.form, terms) {
            (Form::Release(release), Some(terms)) => self.moved(old, &terms, release)?,
            (Form::Release(_) | Form::Operator(_), None) if !old.trim().is_empty() => {
                return Err("it cannot be read as a constraint; mend it, or give a whole constraint".to_owned());
            }
            (_, None) => return Ok(self.first()),
            (Form::Operator(floor), Some(terms)) => {
                let new = terms
                    .with_floor(*floor)
                    .ok_or("it has no lower bound that is a release; give a whole constraint")?;
                Rewrite::new(terms.constraint(), &new)
            }
            (Form::Whole(whole), Some(terms)) => {
                let goes_back = !whole.constraint().allows_at_least(terms.constraint().lowest);
                Rewrite { text: self.text.clone(), goes_back, ..Rewrite::new(terms.constraint(), whole) }
            }
        };
        Ok(Some(rewrite).filter(|rewrite| !are_written_alike(&rewrite.text, old)))
    }

    fn moved(&self, old: &str, terms: &Terms, release: &Release) -> Result<Rewrite, String> {
        let needs_pin = release.is_prerelease() && !terms.is_pin();
        let new = if needs_pin { Terms::pinned(release, self.dialect) } else { terms.bumped(release) };
        let mut rewrite = Rewrite::new(terms.constraint(), &new);
        if old.contains(',') && !old.contains(", ") {
            rewrite.text = rewrite.text.replace(", ", ",");
        }
        if !rewrite.new.can_be_met() {
            return Err(format!("it excludes {self}; see why, and then drop that term or choose another version"));
        }
        if !rewrite.new.allows(release.version) {
            rewrite.notes.push(format!("{} itself stays excluded, so a later version is taken", release.version));
        }
        if needs_pin {
            rewrite.add_cost(format!("Terraform takes a pre-release only from a pin, so `{old}` gives way to one"));
        }
        let leaves_release = release.is_prerelease() && release.version == rewrite.old.lowest && !old.contains('-');
        rewrite.goes_back = release.version < rewrite.old.lowest || leaves_release;
        Ok(rewrite)
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Rewrite {
    fn new(old: Constraint, terms: &Terms) -> Self {
        Self {
            text: terms.to_string(),
            old,
            new: terms.constraint(),
            safety: Safety::Safe,
            notes: Vec::new(),
            goes_back: false,
        }
    }

    pub fn add_cost(&mut self, cost: String) {
        self.safety = self.safety.clone().and_cost(cost);
    }

    pub fn finding(self, subject: &str, at: Location, message: impl Into<String>, edits: Vec<Edit>) -> Finding {
        let remedy = fix(format!("write {}", quote(&self.text)), edits, self.safety);
        Finding { notes: self.notes, stands_alone: true, ..Finding::new(subject, at, message, remedy) }
    }
}
