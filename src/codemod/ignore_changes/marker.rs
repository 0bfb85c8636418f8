//! `# tfmod:expand rules[*].subnets`, the comment that keeps an expansion current.

use std::collections::BTreeMap;

use super::defect::Defect;
use super::entries::how_to_bound;
use super::resolve::{Resolution, Resolved, Stuck};
use super::review::Review;
use crate::finding::{Finding, Remedy, Safety};
use crate::model::Resource;
use crate::model::path::{self, Step};
use crate::prose::{count, excerpt};
use crate::rewrite::List;
use crate::syntax::{Block, lexer};
use crate::text::{Location, Span};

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

/// Markers in the resource that are in none of its lists, where they would do nothing.
pub fn strays(resource: &Resource, lists: &[List]) -> Vec<Finding> {
    let stray = |block: &Block, comment: Span| {
        lexer::directive(&block.file.text(comment), DIRECTIVE)?;
        let is_listed =
            lists.iter().any(|list| list.file().path == block.file.path && list.attribute.value.contains(comment));
        let advice = Remedy::Manual("move it between the brackets of `ignore_changes = [ ]`".to_owned());
        let location = Location::new(&block.file, comment);
        let message = format!("`{}` is outside the list", excerpt(&location.text()));
        (!is_listed).then(|| {
            Finding::new(resource.address(), location, message, advice).with_today("nothing is expanded for it")
        })
    };
    let marked = resource.layers().filter(|block| block.file.text(block.braces).contains(DIRECTIVE));
    marked
        .flat_map(|block| lexer::comments(&block.file, block.braces).filter_map(move |comment| stray(block, comment)))
        .collect()
}

fn missing_indexes(review: &Review, comment: Span, resolved: &Resolved) -> Option<Finding> {
    let pattern = &resolved.path;
    let is_covered = |path: &[Step]| (1..=path.len()).any(|length| review.covers(&path[..length]));
    if is_covered(pattern) {
        return None;
    }
    let matches = |path: &[Step]| {
        path.len() == pattern.len()
            && path.iter().zip(pattern).all(|pair| pair.0 == pair.1 || matches!(pair, (Step::Index(_), Step::Every)))
    };
    let listed_at: BTreeMap<_, _> =
        review.working.iter().filter(|(path, _)| matches(path)).map(|(path, entry)| (indexes(path), *entry)).collect();
    let finding = |remedy| {
        review.finding(comment, "has indexes that are not listed", "changes at those indexes are not ignored", remedy)
    };
    let expansion = match review.expander.expand(review.resource, pattern) {
        Ok(expansion) => expansion,
        // The length may have come from `--count` or from state.
        Err(_) if !listed_at.is_empty() => return None,
        Err(open) => return Some(finding(Remedy::Manual(how_to_bound(review.resource, &open)))),
    };
    // Each new entry goes after the listed one that comes before it in order.
    let (mut missing, mut after) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for path in expansion.paths.iter().filter(|path| !is_covered(path)) {
        let before = listed_at.range(..indexes(path)).next_back().or(listed_at.first_key_value());
        missing.push(path::written(path));
        after.entry(before.map(|(_, entry)| *entry)).or_default().push(path::written(path));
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

fn indexes(path: &[Step]) -> Vec<usize> {
    path.iter().filter_map(|step| if let Step::Index(index) = step { Some(*index) } else { None }).collect()
}
