//! Which arguments and blocks need or exclude one another. No schema says so, but a provider's errors do.
//!
//! A `.rules` file in `schemas/` is zstd-compressed text, with a line `TYPE:PARENT KIND NAME...` for each rule.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    AtMostOne,
    AtLeastOne,
    /// The first name needs the second.
    Needs,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Combination<'a> {
    /// The blocks that lead to the names.
    pub parent: Vec<&'a str>,
    pub demand: Demand,
    pub names: Vec<&'a str>,
}

/// The rules in `text` for the type with this [`type_key`](super::type_key).
pub(super) fn of_type<'a>(text: &'a str, key: &str) -> Vec<Combination<'a>> {
    let start = format!("{key}:");
    let starts = memchr::memmem::find_iter(text.as_bytes(), &start);
    let own = starts.filter(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n');
    own.filter_map(|at| parse(text[at + start.len()..].lines().next()?)).collect()
}

fn parse(rule: &str) -> Option<Combination<'_>> {
    let mut words = rule.split(' ');
    let parent = words.next()?.split_terminator('.').collect();
    let demand = match words.next()? {
        "apart" => Demand::AtMostOne,
        "some" => Demand::AtLeastOne,
        "needs" => Demand::Needs,
        _ => return None,
    };
    Some(Combination { parent, demand, names: words.collect() })
}

#[cfg(test)]
mod tests {
    use crate::model::schema::bundled;

    #[test]
    fn each_rule_names_what_its_schema_has() {
        for bundle in bundled() {
            let mut rules = 0;
            for key in bundle.type_keys() {
                for rule in bundle.combinations(key) {
                    let has =
                        |name| bundle.load(key).unwrap().field_at(&[&rule.parent[..], &[name]].concat()).is_some();
                    assert!(rule.names.len() > 1 && rule.names.iter().copied().all(has), "{bundle}: {key}: {rule:?}");
                    rules += 1;
                }
            }
            assert!(rules > 200 || !["aws", "azurerm", "google"].contains(&bundle.provider), "{bundle}: {rules}");
        }
    }
}
