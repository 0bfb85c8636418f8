//! Says how a list's length was reached. It prints the module's code and lengths, and of values only instance keys.

use super::listing::Listing;
use super::{Evaluator, Value};
use crate::model::Resource;
use crate::prose::excerpt;
use crate::syntax::{Attribute, ExprKind, quote};

impl Listing<'_> {
    /// The sum that gives `most`: `3 = 1 from local.common + 2 from var.tiers["data"]`.
    pub fn evidence(&self, evaluator: &Evaluator, resource: &Resource) -> String {
        let written_out = self.parts.iter().filter(|part| part.is_none()).count();
        let mut terms: Vec<_> = (written_out > 0).then(|| format!("{written_out} written out")).into_iter().collect();
        for &(source, most) in self.parts.iter().flatten() {
            let split = self
                .split(evaluator, source)
                .filter(|split| split.iter().map(|(count, _)| count).sum::<usize>() == most);
            for (count, code) in split.unwrap_or_else(|| vec![(most, source.value_text().into_owned())]) {
                let code = self.name_each(evaluator, resource, &code).unwrap_or(code);
                terms.push(format!("{count} from {}", excerpt(&code)));
            }
        }
        let sum = terms.join(" + ");
        let origins = evaluator.sources.origins.borrow();
        let mut used: Vec<_> = sum
            .split(|c: char| !c.is_alphanumeric() && !"._-".contains(c))
            .filter_map(|word| {
                origins.get_key_value(&word[..word.match_indices('.').nth(1).map_or(word.len(), |(at, _)| at)])
            })
            .map(|(name, origin)| format!("{name}: {origin}"))
            .collect();
        used.dedup();
        let used = if used.is_empty() { String::new() } else { format!(" ({})", used.join("; ")) };
        match terms.len() {
            0 => self.most.to_string(),
            1 => sum + &used,
            _ => format!("{} = {sum}{used}", self.most),
        }
    }

    /// The parts of `concat(a, b)` or `flatten([a, b])`, each with its length.
    fn split(&self, evaluator: &Evaluator, source: &Attribute) -> Option<Vec<(usize, String)>> {
        let ExprKind::Call { name, args, expand_last: false } = &source.expr().ok()?.unwrapped().kind else {
            return None;
        };
        let parts = match (name.as_str(), &args.first()?.kind) {
            ("concat" | "merge" | "setunion", _) => args,
            ("flatten", ExprKind::Tuple(parts)) => parts,
            _ => return None,
        };
        parts
            .iter()
            .map(|part| {
                Some((
                    evaluator.eval(part, &self.scope).most_elements().ok()?,
                    source.file.text(part.span).into_owned(),
                ))
            })
            .collect()
    }

    /// `code` with `each.value` spelled as the element that it is here, unless the key may be a secret.
    fn name_each(&self, evaluator: &Evaluator, resource: &Resource, code: &str) -> Option<String> {
        let for_each = resource.attribute("for_each").filter(|_| !evaluator.budget.saw_sensitive.get())?;
        let Value::Map(each) = self.scope.get("each")? else { return None };
        for_each.expr().ok()?.as_reference()?;
        // A set's keys are its values.
        let key = each.get("key").filter(|key| Some(*key) != each.get("value"))?.as_text()?;
        Some(code.replace("each.value", &format!("{}[{}]", for_each.value_text(), quote(&key))))
    }
}
