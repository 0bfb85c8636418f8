//! Turns `rules[*].subnets` into one path for each index that any instance can have.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::listing::{Listing, Node};
use super::{Evaluator, Value, Variables};
use crate::limits;
use crate::model::{AttrPath, Context, Module, Resource, Step};

pub struct Expansion {
    pub paths: Vec<AttrPath>,
    /// How the length at each wildcard was reached.
    pub evidence: String,
}

pub struct NoBound {
    /// The list with no known length, as `--count` names it.
    pub list: String,
    pub why: String,
}

/// It remembers the module's values, so one serves all of its resources.
pub struct Expander<'a> {
    /// A bound that holds whatever the inputs is preferred to one that holds for today's.
    evaluators: [Evaluator<'a>; 2],
}

impl<'a> Expander<'a> {
    pub fn new(module: &'a Module, context: Context<'a>) -> Self {
        Self {
            evaluators: [Variables::Unknown, Variables::Supplied]
                .map(|variables| Evaluator::new(module, context, variables)),
        }
    }

    /// Whether a length is unknown only because an input that is there cannot be read.
    pub fn is_for_unreadable_input(&self, open: &NoBound) -> bool {
        self.evaluators[1].budget.unreadable.borrow().iter().any(|reason| open.why.contains(reason))
    }

    pub fn expand(&self, resource: &Resource, pattern: &AttrPath) -> Result<Expansion, NoBound> {
        let attempt = |evaluator| Walk::run(evaluator, resource, pattern);
        attempt(&self.evaluators[0]).or_else(|_| attempt(&self.evaluators[1]))
    }
}

struct Walk<'w, 'm> {
    evaluator: &'w Evaluator<'m>,
    resource: &'w Resource<'w>,
    pattern: &'w AttrPath,
    paths: Vec<AttrPath>,
    /// For each wildcard, by its place in the pattern: the longest list seen, and the evidence for it.
    longest: BTreeMap<usize, (usize, String)>,
}

impl<'w, 'm> Walk<'w, 'm> {
    fn run(
        evaluator: &'w Evaluator<'m>,
        resource: &'w Resource<'w>,
        pattern: &'w AttrPath,
    ) -> Result<Expansion, NoBound> {
        evaluator.budget.top_up();
        let roots: Vec<_> =
            evaluator.instances(resource).into_iter().map(|scope| Node::Root(resource, scope)).collect();
        let (address, first) = (resource.address(), pattern.names().first().copied().unwrap_or_default());
        let instances = evaluator.context.inputs.states.iter().flat_map(|state| state.instances(&address));
        let stored: Vec<Json> =
            instances.map(|instance| Json::from_iter([(first, instance.attribute(first))])).collect();

        let mut walk = Self { evaluator, resource, pattern, paths: Vec::new(), longest: BTreeMap::new() };
        walk.descend(&mut AttrPath::default(), &roots, &stored.iter().collect::<Vec<_>>())?;
        let list = |at: usize| pattern.prefix(at).dotted();
        if walk.paths.is_empty() {
            let at = walk.longest.keys().last().copied().unwrap_or(pattern.len());
            return Err(NoBound { list: list(at), why: "no input in the repository gives it an element".to_owned() });
        }
        let is_nested = walk.longest.len() > 1;
        let line = |(at, (_, evidence))| if is_nested { format!("{}: {evidence}", list(at)) } else { evidence };
        Ok(Expansion { paths: walk.paths, evidence: walk.longest.into_iter().map(line).collect::<Vec<_>>().join("; ") })
    }

    /// Follows the pattern from `prefix`, where the configuration has `nodes` and state has `stored`.
    fn descend(&mut self, prefix: &mut AttrPath, nodes: &[Node<'w>], stored: &[&Json]) -> Result<(), NoBound> {
        let (at, pattern) = (prefix.len(), self.pattern);
        let no_bound = |why: String| NoBound { list: pattern.prefix(at + 1).dotted(), why };
        let name = match &pattern[at..] {
            rest if !rest.contains(&Step::Every) => {
                self.paths.push(prefix.join(rest));
                return Ok(());
            }
            [Step::Name(name) | Step::Key(name), ..] => name,
            _ => return Err(no_bound("it is a list of lists".to_owned())),
        };
        let listings: Vec<_> = nodes.iter().map(|node| Listing::of(self.evaluator, node, name)).collect();
        let elements = || listings.iter().flat_map(|listing| &listing.elements);
        let spend =
            |steps| self.evaluator.budget.spend(steps).map_err(|spent: Value| no_bound(spent.why().to_string()));
        spend(nodes.len() + elements().count())?;
        let stored: Vec<&Json> = stored.iter().map(|object| &object[name]).collect();

        prefix.push(pattern[at].clone());
        let indexes = match pattern[at + 1] {
            Step::Index(index) => index..index + 1,
            Step::Every => 0..self.length(at + 1, &listings, &stored).map_err(no_bound)?,
            _ => {
                self.descend(prefix, &elements().map(|placed| placed.node.clone()).collect::<Vec<_>>(), &stored)?;
                prefix.pop();
                return Ok(());
            }
        };
        // Which block is at which index matters only if a later wildcard looks inside it.
        let looks_inside = pattern[at + 2..].contains(&Step::Every);
        let most = listings.iter().map(|listing| listing.most).max().unwrap_or(0);
        let mut slots: Vec<Vec<Node>> = vec![Vec::new(); indexes.len().min(limits::EXPANSION + 1)];
        for placed in elements().filter(|_| looks_inside) {
            let end = indexes.start + slots.len();
            let own = placed.first.max(indexes.start)..placed.last.saturating_add(1).min(end);
            // An index that only `--count` or state knows of may hold any of the blocks.
            let places = own.chain(most.max(indexes.start)..end);
            spend(places.clone().count())?;
            places.for_each(|index| slots[index - indexes.start].push(placed.node.clone()));
        }
        for (index, nodes) in indexes.zip(slots) {
            prefix.push(Step::Index(index));
            self.descend(prefix, &nodes, &stored.iter().filter_map(|list| list.get(index)).collect::<Vec<_>>())?;
            prefix.pop();
            if self.paths.len() > limits::EXPANSION {
                return Err(no_bound(format!("the expansion is past the limit of {} entries", limits::EXPANSION)));
            }
        }
        prefix.pop();
        Ok(())
    }

    /// The length at the wildcard at `at` in the pattern.
    fn length(&mut self, at: usize, listings: &[Listing], stored: &[&Json]) -> Result<usize, String> {
        let given = self.evaluator.context.inputs.count(&self.resource.address(), &self.pattern.prefix(at).dotted());
        let in_state = stored.iter().filter_map(|list| Some(list.as_array()?.len())).max();
        let open = listings.iter().find_map(|listing| listing.open.as_ref());
        let longest = listings.iter().rev().max_by_key(|listing| listing.most);
        let configured = longest.map_or(0, |listing| listing.most);
        let (length, evidence) = match (given, in_state, open) {
            (Some(count), ..) => {
                (count.length, Some(format!("{0} from the count given for {1}", count.length, count.block)))
            }
            (None, _, Some(why)) if in_state.is_none() || self.evaluator.variables == Variables::Unknown => {
                return Err(why.clone());
            }
            (None, Some(length), _) if length > configured || open.is_some() => {
                (length.max(configured), Some(format!("{length} in state")))
            }
            _ => (configured, None),
        };
        if self.longest.get(&at).is_none_or(|(earlier, _)| *earlier < length) {
            let evidence = evidence.or_else(|| longest.map(|listing| listing.evidence(self.evaluator, self.resource)));
            self.longest.insert(at, (length, evidence.unwrap_or_default()));
        }
        Ok(length)
    }
}
