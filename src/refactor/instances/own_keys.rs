//! What becomes of `count.index`, `each.key` and `each.value` inside a block that changes.

use super::change::{Change, Outcome, Way};
use super::folding;
use super::keys::Keys;
use super::spot::Spot;
use super::survey::Survey;
use crate::references::{Place as Site, Scope, walk};
use crate::rewrite::code::{Code, Place};
use crate::syntax::{Access, Expr, ExprKind};
use crate::text::{Edit, Location, Span};

pub fn rewrite(survey: &Survey, change: &Change, outcome: &mut Outcome) {
    let (module, Some(key)) = (survey.lineage.home, change.old.key()) else { return };
    let root = if key.reads("count") { "count" } else { "each" };
    for declaration in module.declarations(&change.address) {
        let Some(file) = module.file(&declaration.block.file.path) else { continue };
        walk(&declaration, &mut Scope::<()>::default(), &mut |Site { attribute, .. }, _| {
            let mut refuse = |span, why| {
                let at = survey.place(&Location::new(&attribute.file, span));
                outcome.obstacles.push(format!("{at} {why}, so do it by hand"));
            };
            if attribute.value_text().contains(root) && attribute.expr().is_err() {
                refuse(attribute.value, format!("may read `{root}`, and cannot be parsed"));
            }
            let references = attribute.expr().into_iter().flat_map(Expr::free_references);
            for reference in references.filter(|it| it.as_reference().is_some_and(|(own, _)| own == root)) {
                let field = reference.as_reference().and_then(|(_, steps)| steps.first());
                let edits = field.and_then(|field| replacement(change, &Spot::at(file, field.span)?, field.name()?));
                match edits {
                    Some(edits) => outcome.edits.extend(edits),
                    None => refuse(reference.span, format!("reads `{root}` as a whole")),
                }
            }
        });
    }
}

fn replacement(change: &Change, spot: &Spot, field: &str) -> Option<Vec<Edit>> {
    let index = || Code::written("count.index");
    let code = match (&change.way, field) {
        (Way::Loses(None), "index") => Code::number(0),
        (Way::Loses(Some(keys)), "key") => keys.at(0),
        (Way::Loses(Some(keys)), "value") => keys.value_at(keys.at(0)),
        (Way::Names(keys), "index") if let Some(edit) = own_element(keys, spot) => return Some(vec![edit]),
        (Way::Names(keys), "index") => Code::call("index", [keys.list.clone(), Code::written("each.key")]),
        (Way::Numbers(keys), "key")
            if let Some([list, _]) = spot.arguments_of("index", 1)
                && spot.rest().is_empty()
                && keys.are(&spot.code(list.span)) =>
        {
            return Some(vec![spot.replace(1, &index())]);
        }
        (Way::Numbers(keys), "key") => keys.list.clone().index(index()),
        (Way::Numbers(keys), "value") => match keys.value_lists.first() {
            Some(values) => values.clone().index(index()),
            None => keys.value_at(keys.list.clone().index(index())),
        },
        _ => return None,
    };
    Some(match spot.rest() {
        [] => folding::replace(spot, 0, &code),
        _ => vec![spot.edit(spot.head(), spot.fitted(&code, Place::Base))],
    })
}

/// `each.value` or `each.key`, in place of the element at `count.index` of a list that has those.
fn own_element(keys: &Keys, spot: &Spot) -> Option<Edit> {
    let (outer, index) = (spot.above(1)?, spot.reference().span);
    let (list, whole) = match (&outer.kind, spot.arguments_of("element", 1)) {
        (_, Some([list, second])) if second.span == index => (list.span, outer.span),
        (ExprKind::Traversal(_, steps), _) => {
            let position = steps.iter().position(|step| step.span.contains(index))?;
            (!steps[..position].iter().any(Access::is_splat)).then_some(())?;
            (Span::new(outer.span.start, steps[position].span.start), outer.span.to(steps[position].span))
        }
        _ => return None,
    };
    let list = spot.code(list);
    let mut fields = [(&keys.value_lists, "each.value"), (&keys.key_lists, "each.key")].into_iter();
    let (_, field) = fields.find(|(lists, _)| lists.iter().any(|it| it.is_like(&list)))?;
    Some(spot.edit(whole, field).discarding())
}
