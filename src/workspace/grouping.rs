//! Which pieces of work have to be done together.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

/// `items` in groups, in order. Two that have a key in common are in the same one.
pub fn connected<T, K: Hash + Eq>(items: Vec<T>, keys: impl Fn(&T) -> Vec<K>) -> Vec<Vec<T>> {
    fn leader(leaders: &mut [usize], mut index: usize) -> usize {
        while leaders[index] != index {
            leaders[index] = leaders[leaders[index]];
            index = leaders[index];
        }
        index
    }
    let mut leaders: Vec<_> = (0..items.len()).collect();
    let mut holders = HashMap::new();
    for (index, item) in items.iter().enumerate() {
        for key in keys(item) {
            let [a, b] = [*holders.entry(key).or_insert(index), index].map(|member| leader(&mut leaders, member));
            leaders[a.max(b)] = a.min(b);
        }
    }
    let mut groups: BTreeMap<usize, Vec<T>> = BTreeMap::new();
    items
        .into_iter()
        .enumerate()
        .for_each(|(index, item)| groups.entry(leader(&mut leaders, index)).or_default().push(item));
    groups.into_values().collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_later_item_joins_earlier_groups() {
        let groups = super::connected(vec!["a", "b", "c", "cb", "d", "da"], |item| item.chars().collect());
        assert_eq!(groups, [vec!["a", "d", "da"], vec!["b", "c", "cb"]]);
    }
}
