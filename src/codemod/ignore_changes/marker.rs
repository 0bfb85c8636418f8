//! `# tfmod:expand rules[*].subnets`, the comment that keeps an expansion current.

use std::collections::BTreeMap;

use super::advice::{how_to_bound, listed};
use super::defect::Defect;
use super::resolve::{Resolution, Resolved, Stuck};
use super::review::Review;
use crate::finding::{Finding, Remedy, Safety};
use crate::model::Resource;
use crate::prose::excerpt;
use crate::rewrite::ignore_changes::{IgnoreList, MARKER};
use crate::syntax::{Block, lexer};
use crate::text::{Location, Span};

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

/// Markers in the resource that are in none of its lists, where they would do nothing.
pub fn strays(resource: &Resource, lists: &[IgnoreList]) -> Vec<Finding> {
    let stray = |block: &Block, comment: Span| {
        lexer::directive(&block.file.text(comment), MARKER)?;
        let is_listed =
            lists.iter().any(|list| list.file().path == block.file.path && list.attribute.value.contains(comment));
        let advice = Remedy::Manual("move it between the brackets of `ignore_changes = [ ]`".to_owned());
        let location = Location::new(&block.file, comment);
        let message = format!("`{}` is outside the list", excerpt(&location.text()));
        (!is_listed).then(|| {
            Finding::new(resource.address(), location, message, advice).with_today("nothing is expanded for it")
        })
    };
    let marked = resource.layers().filter(|block| block.file.text(block.braces).contains(MARKER));
    marked
        .flat_map(|block| lexer::comments(&block.file, block.braces).filter_map(move |comment| stray(block, comment)))
        .collect()
}

fn missing_indexes(review: &Review, comment: Span, resolved: &Resolved) -> Option<Finding> {
    let pattern = &resolved.path;
    if review.list.covers(pattern) {
        return None;
    }
    let listed_at: BTreeMap<_, _> = review
        .working
        .iter()
        .filter(|(path, _)| pattern.matches(path))
        .map(|(path, entry)| (path.indexes(), *entry))
        .collect();
    let finding = |remedy| {
        review.finding(comment, "has indexes that are not listed", "changes at those indexes are not ignored", remedy)
    };
    let expansion = match review.facts.expander.expand(review.resource, pattern) {
        Ok(expansion) => expansion,
        Err(open) if review.facts.expander.is_for_unreadable_input(&open) => {
            let advice = format!("the length of `{}` is not known, because {}; repair that", open.list, open.why);
            let today = "changes at any index that is not listed are not ignored";
            return Some(review.finding(comment, "may be out of date", today, Remedy::Manual(advice)));
        }
        // The length may have come from `--count` or from state.
        Err(open) if !listed_at.is_empty() => {
            let (address, why) = (review.resource.address(), how_to_bound(review.resource, &open));
            review
                .facts
                .context
                .leave_unchecked(format!("whether every index of `{pattern}` is listed in {address}: {why}"));
            return None;
        }
        Err(open) => return Some(finding(Remedy::Manual(how_to_bound(review.resource, &open)))),
    };
    // Each new entry goes after the listed one that comes before it in order.
    let (mut missing, mut after) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for path in expansion.paths.iter().filter(|path| !review.list.covers(path)) {
        let before = listed_at.range(..path.indexes()).next_back().or(listed_at.first_key_value());
        missing.push(path.to_string());
        after.entry(before.map(|(_, entry)| *entry)).or_default().push(path.to_string());
    }
    if missing.is_empty() {
        return None;
    }
    let inserted = |(before, entries): (Option<usize>, Vec<String>)| match before {
        Some(entry) => review.list.insert_after(entry, &entries),
        None => review.list.insert_below(comment, &entries),
    };
    let edits = after.into_iter().flat_map(inserted).collect();
    let remedy = review.fix(format!("add {}", listed(&missing)), edits, Safety::Safe, &missing);
    Some(Finding { evidence: Some(expansion.evidence), notes: resolved.notes.clone(), ..finding(remedy) })
}
