//! `# tfmod:expand rules[*].subnets`, the comment that keeps an expansion current.

use super::defect::Defect;
use super::entries::{Review, how_to_bound};
use super::resolve::{Resolution, Resolved, Stuck};
use crate::finding::{Finding, Remedy, Safety};
use crate::model::path::{self, Step};
use crate::prose::count;
use crate::rewrite::List;
use crate::syntax::lexer;
use crate::text::Span;

const DIRECTIVE: &str = "tfmod:expand";

pub fn comment(pattern: &[Step]) -> String {
    format!("# {DIRECTIVE} {}", path::written(pattern))
}

/// Each marker in the list, with its pattern.
pub fn patterns<'a>(list: &'a List) -> impl Iterator<Item = (Span, String)> + 'a {
    list.comments
        .iter()
        .filter_map(|&comment| Some((comment, lexer::directive(&list.file().text(comment), DIRECTIVE)?.to_owned())))
}

/// Entries for a message: the first and the last stand for many.
pub fn listed(entries: &[String]) -> String {
    match entries {
        [first, _, _, .., last] => format!("`{first}` to `{last}` ({})", count(entries.len(), "entry")),
        few => format!("`{}`", few.join(", ")),
    }
}

pub fn findings(review: &Review) -> Vec<Finding> {
    let unusable = |comment, why: String| {
        let advice = format!("{why}; a marker names a path through a list, such as `rules[*].subnets`");
        Some(review.finding(comment, "cannot be expanded", "nothing is ignored for it", Remedy::Manual(advice)))
    };
    let finding = |(comment, resolution): &(Span, Option<Resolution>)| match resolution {
        None => unusable(*comment, "it holds no path".to_owned()),
        Some(Err(Stuck { problem, .. })) => unusable(*comment, format!("it {problem}")),
        Some(Ok(resolved)) => match resolved.defects.iter().max() {
            Some(&defect) if defect > Defect::StringKey => unusable(*comment, format!("it {}", defect.description())),
            _ => missing_indexes(review, *comment, resolved),
        },
    };
    review.markers.iter().filter_map(finding).collect()
}

fn missing_indexes(review: &Review, comment: Span, resolved: &Resolved) -> Option<Finding> {
    let pattern = &resolved.path;
    let matches = |path: &[Step]| {
        path.len() == pattern.len()
            && path.iter().zip(pattern).all(|pair| pair.0 == pair.1 || matches!(pair, (Step::Index(_), Step::Every)))
    };
    let last_listed = review.working.iter().filter(|(path, _)| matches(path)).map(|(_, index)| *index).max();
    let finding = |remedy| {
        review.finding(comment, "has indexes that are not listed", "changes at those indexes are not ignored", remedy)
    };
    let expansion = match review.expander.expand(review.resource, pattern) {
        Ok(expansion) => expansion,
        // The length may have come from `--count` or from state.
        Err(_) if last_listed.is_some() => return None,
        Err(open) => return Some(finding(Remedy::Manual(how_to_bound(review.resource, &open)))),
    };
    let is_covered = |path: &&Vec<Step>| (1..=path.len()).any(|length| review.working.contains_key(&path[..length]));
    let missing: Vec<_> =
        expansion.paths.iter().filter(|path| !is_covered(path)).map(|path| path::written(path)).collect();
    if missing.is_empty() {
        return None;
    }
    let edits = last_listed
        .map_or_else(|| review.list.insert_below(comment, &missing), |last| review.list.insert_after(last, &missing));
    let remedy = review.fix(format!("add {}", listed(&missing)), edits, Safety::Safe, &missing);
    Some(Finding { evidence: Some(expansion.evidence), notes: resolved.notes.clone(), ..finding(remedy) })
}
