use super::Observed;
use super::functions::unknown_function;
use super::plannable::made_unknown;
use super::suitability::{Verdict, verdict};
use crate::finding::Safety;
use crate::language::emit::{Bindings, Term};
use crate::language::explain::action;
use crate::language::pattern::{Meaning, Rewrite, Spot, Substitution};
use crate::language::site::{self, applies};
use crate::language::step::Step;
use crate::language::subject::{Change, Observation, Remark, Subject};
use crate::model::Declaration;
use crate::prose::excerpt;
use crate::references::{self, Place, Role, Scope, is_reserved};
use crate::rewrite::code::{self, Code};
use crate::rewrite::layout;
use crate::syntax::{Access, Expr, ExprKind, Item, parse_expression};
use crate::text::{Edit, Location, Span};

/// For each name in scope, whether a `dynamic` block gave it.
type Iterators = Scope<bool>;

/// One change for each declaration, and a finding for each match that must stay.
pub fn replace(subject: &Subject, step: &Step, substitution: &Substitution) -> Observed {
    let regions = regions(subject, step);
    let mut seen = Vec::new();
    for region in &regions {
        let layer =
            subject.resource.layers().find(|it| it.file.path == region.file.path && it.span().contains(region.span));
        let may_match =
            |it: &Declaration| overlap(it.span(), region.span) && substitution.may_match(region.file.slice(it.span()));
        for declaration in layer.into_iter().flat_map(Declaration::all_in).filter(may_match) {
            let mut replacer = Replacer {
                subject,
                step,
                substitution,
                declaration: &declaration,
                region,
                change: None,
                remarks: Vec::new(),
            };
            references::walk(&declaration, &mut Iterators::default(), &mut |place, scope| {
                replacer.attribute(&place, scope);
                place.block.is_dynamic()
            });
            seen.extend(replacer.change.map(Observation::Change));
            seen.extend(replacer.remarks.into_iter().map(Observation::Unhandled));
        }
    }
    Ok(seen)
}

fn overlap(one: Span, other: Span) -> bool {
    one.start < other.end && other.start < one.end
}

/// What the step's path names, which may be a field of an object. With no path, it is each block of the definition.
fn regions(subject: &Subject, step: &Step) -> Vec<Location> {
    if step.path.is_empty() {
        return subject.resource.layers().map(|layer| Location::new(&layer.file, layer.span())).collect();
    }
    let at_depth = |depth| {
        let (path, fields) = step.path.split_at(depth);
        site::of_path(subject.resource, path).into_iter().flat_map(|site| site.items).filter_map(move |item: &Item| {
            let field =
                || fields.iter().try_fold(item.as_attribute()?.expr().ok()?, |it, name| it.unwrapped().field(name));
            Some(Location::new(item.file(), if fields.is_empty() { item.span() } else { field()?.span }))
        })
    };
    (1..=step.path.len()).flat_map(at_depth).collect()
}

struct Replacer<'a, 'm> {
    subject: &'a Subject<'a, 'm>,
    step: &'a Step,
    substitution: &'a Substitution,
    declaration: &'a Declaration<'a>,
    region: &'a Location,
    change: Option<Change>,
    remarks: Vec<Remark>,
}

impl Replacer<'_, '_> {
    fn attribute(&mut self, place: &Place, scope: &Iterators) {
        let Place { attribute, role, .. } = *place;
        let file = &attribute.file;
        if !overlap(attribute.value, self.region.span) || !self.substitution.may_match(file.slice(attribute.value)) {
            return;
        }
        let Ok(expr) = attribute.expr() else {
            let message = format!("`{}` may hold `{}`", attribute.name(), self.substitution.pattern());
            let at = Location::new(file, attribute.key.span);
            return self.remarks.push(super::decline(self.step, at, &message, "the expression cannot be parsed"));
        };
        match (role, &expr.kind) {
            // An address says where an object is kept in state, and is no read of it. Only its keys are values.
            (Role::Moved, _) => {}
            (Role::Object, _) => {
                expr.children().into_iter().skip(1).for_each(|key| self.value(place, key, code::Place::Element, scope))
            }
            (Role::Dependency, ExprKind::Tuple(entries)) => {
                for entry in entries {
                    // Terraform still reads the quoted references that 0.11 wrote.
                    let inside = |_| parse_expression(file, Span::new(entry.span.start + 1, entry.span.end - 1)).ok();
                    self.value(
                        place,
                        entry.as_str().and_then(inside).as_ref().unwrap_or(entry),
                        code::Place::Element,
                        scope,
                    );
                }
            }
            _ => self.value(place, expr, code::Place::Argument, scope),
        }
    }

    fn value(&mut self, place: &Place, whole: &Expr, position: code::Place, scope: &Iterators) {
        let (Self { subject, step, substitution, declaration, region, .. }, file) = (&*self, &place.attribute.file);
        let (subject, step, substitution, declaration, region) =
            (*subject, *step, *substitution, *declaration, *region);
        let meaning = |name: &str, variables: &[&str]| match variables.contains(&name) || scope.get(name) == Some(&true)
        {
            false => Meaning::Global,
            true if is_reserved(name) || subject.pass.resources_of(name).next().is_some() => Meaning::Hidden,
            true => Meaning::Variable,
        };
        substitution.find(file, Spot::new(whole, position), &meaning, &mut |Rewrite { old, new }| {
            let (at, code) = (Location::new(file, old), Code::copied(file, old));
            let bindings = Bindings::new(subject).with("old", Term::Code(code.clone()));
            if !region.span.contains(old) || !applies(step, &bindings, &at).unwrap_or_else(|doubt| self.leave(doubt)) {
                return false;
            }
            let message = format!("`{}` holds `{}`", place.attribute.name(), substitution.pattern());
            let declined = |why: String| super::decline(step, at.clone(), &message, why);
            let new = match new {
                Ok(new) => new,
                Err(why) => return self.leave(declined(why)),
            };
            let is_variable =
                |name: &str| new.variables.iter().any(|own| own == name) || scope.get(name) == Some(&true);
            match verdict(subject.pass, declaration, place, whole, &code, &new, &is_variable) {
                Verdict::Suits => {}
                Verdict::Defines => return false,
                Verdict::Unfit(why) => return self.leave(declined(why)),
                Verdict::Unknown(advice) => return self.leave(Remark { at, message, advice }),
            }
            let summary = match self.change {
                None if !new.text.contains('\n') => format!("write `{}`", excerpt(&new.code.text())),
                _ => action(step),
            };
            let change = self.change.get_or_insert_with(|| Change::new(at, message, String::new(), Vec::new()));
            let text = layout::reindent(&new.text, "", file.indent_at(new.span.start));
            change.summary = summary;
            let costs = [
                made_unknown(subject.pass, declaration, place.attribute, old, &new.code),
                unknown_function(Some(&code), &new.code),
            ];
            change.safety = costs.into_iter().flatten().fold(change.safety.clone(), Safety::and_cost);
            change.suits_legacy_syntax =
                (change.edits.is_empty() || change.suits_legacy_syntax) && is_like_for_like(&code, &new.code);
            change.edits.push(Edit::replace(file, new.span, text).discarding());
            true
        });
    }

    /// Says why a match stays. It gives false, as the match is not taken.
    fn leave(&mut self, remark: Remark) -> bool {
        if !self.remarks.iter().any(|known| (&known.message, &known.advice) == (&remark.message, &remark.advice)) {
            self.remarks.push(remark);
        }
        false
    }
}

/// Whether one constant or plain reference gives way to another, which any Terraform reads if it read the first.
fn is_like_for_like(old: &Code, new: &Code) -> bool {
    let is_plain = |code: &Code| {
        code.expr().and_then(Expr::as_reference).is_some_and(|(_, steps)| steps.iter().all(Access::is_dotted))
    };
    let is_constant =
        |code: &Code| matches!(code.kind(), Some(ExprKind::String(_) | ExprKind::Number(_) | ExprKind::Bool(_)));
    is_constant(new) || is_plain(old) && is_plain(new)
}
