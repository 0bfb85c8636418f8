//! What to say of the selectors that matched nothing in a whole run.

use super::label::Label;
use super::selector::{ANY_KIND, Selector, UNLABELLED};
use super::step::Verb;
use crate::model::schema::{bundled, type_key};
use crate::prose::nearest;

/// A line for each selector that matched nothing, and for each label that matched nothing and is no known type. An upgrade
/// names many types that a repository need not use, so there only the latter count.
pub fn unmatched(codemod: &str, selectors: &[Selector], is_upgrade: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for selector in selectors.iter().filter(|selector| !selector.is_shipped && selector.address.is_none()) {
        let unmatched = selector.labels.iter().filter(|label| !label.has_matched());
        let is_idle = !is_upgrade && unmatched.clone().count() == selector.labels.len();
        let is_suspect =
            |label: &&Label| selector.selects_types() && !label.is_wildcard() && !is_known(selector.kind, label);
        let labels: Vec<_> = unmatched.filter(|label| is_idle || is_suspect(label)).collect();
        if labels.is_empty() {
            continue;
        }
        let near = labels.iter().copied().filter(is_suspect).find_map(|label| nearest_type(selector.kind, label));
        let advice = near.map_or("check its spelling, and the paths that were scanned".to_owned(), |near| {
            format!("did you mean `{near}`?")
        });
        let labels = labels.iter().filter(|_| !UNLABELLED.contains(&selector.kind));
        let labels: String = labels.map(|label| format!(" \"{}\"", label.text)).collect();
        lines.push(format!("`{}{labels}` in `{codemod}` matched nothing; {advice}", selector.kind));
    }
    let chosen = selectors.iter().filter(|it| !it.is_shipped && (it.kind == ANY_KIND || it.has_matched()));
    for step in chosen.flat_map(|selector| &selector.steps) {
        if let Verb::Replace(substitution) = &step.rule.verb {
            lines.extend(substitution.unmatched());
        }
    }
    lines
}

fn is_known(kind: &str, label: &Label) -> bool {
    let mut of_provider = bundled().iter().filter(|bundle| label.text.starts_with(bundle.provider));
    of_provider.any(|bundle| bundle.load(&type_key(kind, &label.text)).is_some())
}

fn nearest_type(kind: &str, label: &Label) -> Option<&'static str> {
    // The slip may be in the provider's part too.
    let provider = nearest(label.text.split('_').next()?, bundled().iter().map(|bundle| bundle.provider))?;
    let keys = bundled().iter().filter(|bundle| bundle.provider == provider).flat_map(|bundle| bundle.type_keys());
    let prefix = type_key(kind, "");
    nearest(&label.text, keys.filter_map(|key| key.strip_prefix(&prefix)).filter(|name| !name.contains('.')))
}
