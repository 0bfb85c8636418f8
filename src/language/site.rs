//! The places where a path is, or could be, written in a definition's blocks.

use super::emit::{Bindings, Term, Truth};
use super::step::{Step, Unknown};
use super::subject::{Remark, Subject};
use crate::model::Resource;
use crate::model::schema::Field;
use crate::syntax::{Block, Item};
use crate::text::Location;

/// One instance of the block that holds a path's last name.
pub struct Site<'a> {
    /// The definition's block, then each nested block on the way, as it is written.
    pub chain: Vec<&'a Block>,
    /// What sets the last name there.
    pub items: Vec<&'a Item>,
}

impl<'a> Site<'a> {
    /// The block that holds the arguments `depth` levels down.
    pub fn holder_at(&self, depth: usize) -> &'a Block {
        self.chain[depth].content().unwrap_or(self.chain[depth])
    }

    pub fn holder(&self) -> &'a Block {
        self.holder_at(self.chain.len() - 1)
    }

    /// The position in the path of the name that the items have.
    pub fn depth(&self) -> usize {
        self.chain.len() - 1
    }

    pub fn location(&self) -> Location {
        self.items.first().map_or_else(|| self.chain[self.chain.len() - 1].header(), |item| item.name_location())
    }

    /// What the schema said of the items before the change.
    pub fn old_field(&self, subject: &Subject) -> Option<Field> {
        let names = self.chain[1..].iter().map(|block| block.name()).chain([self.items.first()?.name()]);
        Some(subject.old_schema()?.field_at(&names.collect::<Vec<_>>())?.clone())
    }

    /// What the step's `when` is asked of: each repeated block by itself if it looks at `old`, or else all as one.
    pub fn cases(&self, step: &Step) -> Vec<Self> {
        let is_split = step.rule.when.as_ref().is_some_and(|when| when.uses("old"));
        let cases = self.items.chunks(if is_split { 1 } else { self.items.len().max(1) });
        cases.map(|items| Self { chain: self.chain.clone(), items: items.to_vec() }).collect()
    }

    pub fn bindings<'m>(&self, subject: &'a Subject<'a, 'm>) -> Bindings<'a, 'm> {
        let bindings = Bindings::new(subject).within(&self.chain).with("old", Term::of(&self.items));
        if self.chain.len() > 1 { bindings.with("item", Term::Inside(self.holder())) } else { bindings }
    }
}

/// Every site of the step's path, in the definition and its overrides.
pub fn sites<'a>(subject: &Subject<'a, '_>, step: &Step) -> Vec<Site<'a>> {
    of_path(subject.resource, &step.path)
}

pub fn of_path<'a>(resource: &Resource<'a>, path: &[String]) -> Vec<Site<'a>> {
    let mut sites: Vec<_> = resource.layers().flat_map(|layer| ends_in(vec![layer], path)).collect();
    sites.retain(|site| site.chain.len() == path.len());
    sites
}

/// Where `path` leaves the blocks, in the layers that have a say in it. The items are those of the name at that depth.
pub fn ends<'a>(resource: &Resource<'a>, path: &[String]) -> Vec<Site<'a>> {
    // An override replaces an argument or a block whole, except for these, which it merges name by name.
    let merged = usize::from(matches!(path[0].as_str(), "lifecycle" | "required_providers"));
    let all: Vec<_> = resource.layers().flat_map(|layer| ends_in(vec![layer], path)).collect();
    let written = |site: &Site| (site.depth() + usize::from(!site.items.is_empty())).min(merged + 1);
    let most = all.iter().map(written).max().unwrap_or_default();
    let deepest = all.into_iter().filter(|site| written(site) == most);
    deepest.take(if most > merged { usize::MAX } else { 1 }).collect()
}

fn ends_in<'a>(chain: Vec<&'a Block>, path: &[String]) -> Vec<Site<'a>> {
    let (Some(holder), Some((name, rest))) = (chain[chain.len() - 1].content(), path.split_first()) else {
        return Vec::new();
    };
    let inner: Vec<_> = items_at(holder, name).filter_map(Item::as_block).filter(|_| !rest.is_empty()).collect();
    match inner.is_empty() {
        true => vec![Site { items: holder.body.named(name).collect(), chain }],
        false => inner.into_iter().flat_map(|block| ends_in([&chain[..], &[block]].concat(), rest)).collect(),
    }
}

/// What one name of a path picks in `holder`, where `*` is anything but `lifecycle`.
pub fn items_at<'a>(holder: &'a Block, name: &str) -> impl Iterator<Item = &'a Item> {
    holder.body.items.iter().filter(move |item| item.name() == name || name == "*" && item.name() != "lifecycle")
}

/// Whether the step's `when` holds. If that cannot be told, the step declines, unless it is to skip.
pub fn applies(step: &Step, bindings: &Bindings, at: &Location) -> Result<bool, Remark> {
    let Some(when) = &step.rule.when else { return Ok(true) };
    match bindings.test(when) {
        Truth::Holds => Ok(true),
        Truth::Unknown if step.rule.unknown == Unknown::Report => Err(Remark {
            at: at.clone(),
            message: format!(
                "`{}` may need a change",
                if step.path.is_empty() { at.text().into_owned() } else { step.dotted() }
            ),
            advice: format!(
                "whether `{}` holds depends on an input; if it does: {}",
                when.text(),
                super::explain::action(step)
            ),
        }),
        Truth::Fails | Truth::Unknown => Ok(false),
    }
}

/// The sites where the path is written and the step applies, and whether it is written anywhere else.
pub fn written<'a>(
    subject: &'a Subject<'a, '_>,
    step: &Step,
    counts: impl Fn(&Item) -> bool,
) -> Result<(Vec<Site<'a>>, bool), Remark> {
    let (mut chosen, mut others) = (Vec::new(), Vec::new());
    for mut site in sites(subject, step) {
        site.items.retain(|item| counts(item));
        let mut items = Vec::new();
        for case in site.cases(step) {
            match step.rule.when.is_none() || applies(step, &case.bindings(subject), &case.location())? {
                true => items.extend(case.items),
                false => others.push(case),
            }
        }
        chosen.extend((!items.is_empty()).then_some(Site { items, ..site }));
    }
    // What is changed in one layer only may uncover, or no longer replace, what another has.
    let is_apart = |one: &Site, other: &Site| !std::ptr::eq(one.chain[0], other.chain[0]);
    if let Some((site, other)) =
        chosen.iter().find_map(|site| Some((site, others.iter().find(|it| is_apart(site, it))?)))
    {
        return Err(Remark {
            at: site.location(),
            message: format!("`{}` may need a change", step.dotted()),
            advice: format!(
                "it has another value at {}, and one overrides the other; merge the two and run again",
                other.location()
            ),
        });
    }
    Ok((chosen, !others.is_empty()))
}
