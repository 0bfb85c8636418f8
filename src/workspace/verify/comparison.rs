//! Two plans compared. Values are compared, but only addresses, actions and attribute names are ever shown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::moves::Moves;
use super::planned::{Action, Change, Planned};
use super::verdict::Verdict;
use crate::prose::series;

/// What becomes of changes that make a plan update something, or alter what it was going to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Updates {
    /// For a repair, an upgrade or a refactoring. An alarm that is pointed at the wrong database is only an update.
    Refused,
    /// Under `--unsafe`, and for an edit whose purpose is an update.
    Accepted,
}

pub struct Comparison<'a> {
    pub updates: Updates,
    pub moves: Moves,
    /// `path.cwd` and `abspath` give paths under this, and not the ones in state.
    pub copy: &'a Path,
}

/// Something's change in the old plan and in the new one. At least one is there.
type Pair<'p> = (Option<&'p Change>, Option<&'p Change>);

const NO_STATE: &str = "there is no state, so all that could be done was to compare what the two plans would create, \
                        without the values that are known only after apply";

impl Comparison<'_> {
    pub fn of(&self, old: &Planned, new: &Planned) -> Verdict {
        let mut verdict = Verdict::default();
        let at_other_path = self.at_other_path(old);
        let [old_imports, new_imports] =
            [old, new].map(|plan| plan.resources.iter().filter(|it| it.import.is_some()).count());
        for pair in self.pairs(&old.resources, &new.resources) {
            if let (Some(was), Some(is)) = pair
                && let Some(heir) = heir(is, new).filter(|_| was.action == Action::Keep)
            {
                verdict.note(format!("{} is forgotten, and imported as {}", shown(&is.address), shown(&heir.address)));
                continue;
            }
            // With no import beside it, a forget is what was asked for, and no move that went wrong.
            if let Some(is) = pair.1.filter(|is| is.action == Action::Forget && new_imports <= old_imports)
                && pair.0.is_none_or(|was| was.action != Action::Forget)
            {
                verdict.note(format!("{} is forgotten", shown(&is.address)));
                self.object_unless_accepted(format!("the changes would forget {}", shown(&is.address)), &mut verdict);
                continue;
            }
            // Such a change may not be one that the user's own plan has, and then it hides what the edit does.
            let hidden_by = match pair.0.map(|was| was.action) {
                Some(Action::Create | Action::Read) if !old.has_state => Some("with no state"),
                Some(Action::Replace) if !at_other_path.is_empty() => Some("in a copy at another path"),
                _ => None,
            };
            self.compare_resource(pair, hidden_by, &mut verdict);
        }
        self.compare_outputs(old, new, &mut verdict);
        if verdict.notes.is_empty() {
            verdict.note(format!("the same plan before and after: {}", summary(new)));
        }
        if !old.has_state {
            verdict.note(NO_STATE.to_owned());
        }
        if !at_other_path.is_empty() {
            let names = series(at_other_path);
            verdict.note(format!("an absolute path is another in the copy, so both plans may change {names}"));
        }
        add_limits(new, &mut verdict);
        verdict
    }

    /// With nothing to compare to, every change may be the rewrite's doing.
    pub fn alone(&self, new: &Planned) -> Verdict {
        let mut verdict = Verdict::default();
        verdict.note(format!("the old code cannot be planned; the new plan has {}", summary(new)));
        if !new.has_state {
            verdict.doubt("with no old plan and no state, there is nothing to compare the new plan with");
            return verdict;
        }
        for change in &new.resources {
            let (address, action) = (shown(&change.address), change.action);
            if action != Action::Keep || change.import.is_some() {
                verdict.note(format!("{address}: {}", describe(change)));
            }
            let effect = format!("the new plan would {action} {address}");
            match action {
                Action::Keep | Action::Read => {}
                Action::Create | Action::Update => self.object_unless_accepted(effect, &mut verdict),
                _ => verdict.object(effect),
            }
            for invocation in &change.invocations {
                verdict.object(format!("the new plan would invoke {}", shown(&invocation.address)));
            }
        }
        for output in new.outputs.iter().filter(|it| matches!(it.action, Action::Update | Action::Destroy)) {
            self.object_unless_accepted(format!("the new plan would change {}", output.address), &mut verdict);
        }
        add_limits(new, &mut verdict);
        verdict
    }

    /// By the address in state, so that a resource that moves is still the same one.
    fn pairs<'p>(&self, old: &'p [Change], new: &'p [Change]) -> Vec<Pair<'p>> {
        let key = |it: &Change| (it.previous_address.as_ref().unwrap_or(&it.address).clone(), it.deposed.clone());
        let mut unpaired: BTreeMap<_, _> = new.iter().map(|change| (key(change), change)).collect();
        let mut pairs: Vec<Pair> = old.iter().map(|was| (Some(was), unpaired.remove(&key(was)))).collect();
        for (was, is) in pairs.iter_mut().filter(|(_, is)| is.is_none()) {
            let destinations = was.iter().flat_map(|was| self.moves.destinations(&was.address));
            *is = destinations.into_iter().find_map(|address| unpaired.remove(&(address, None)));
        }
        pairs.extend(unpaired.into_values().map(|is| (None, Some(is))));
        pairs
    }

    fn compare_resource(&self, (old, new): Pair, hidden_by: Option<&str>, verdict: &mut Verdict) {
        let unplanned = Change::default();
        let (was, is) = (old.unwrap_or(&unplanned), new.unwrap_or(&unplanned));
        let address = shown(&new.unwrap_or(was).address);
        let source = old.map(|was| &was.address).or(is.previous_address.as_ref());
        if let Some(source) = source.filter(|source| new.is_some() && **source != is.address) {
            verdict.note(format!("{} moves to {address}", shown(source)));
        }
        let altered = altered_attributes(was, is);
        if describe(was) != describe(is) {
            verdict.note(format!("{address}: {} before, {} after", describe(was), describe(is)));
        } else if !altered.is_empty() {
            verdict.note(format!("{address}: still {}, with other values for {}", is.action, series(&altered)));
        }

        for invocation in is.invocations.iter().filter(|it| !was.invocations.contains(it)) {
            verdict.note(format!("{address}: a new or altered invocation of {}", shown(&invocation.address)));
            verdict.object(format!("the changes would invoke {}", shown(&invocation.address)));
        }
        let is_lost = |address: &String| is.invocations.iter().all(|it| it.address != *address);
        let lost = was.invocations.iter().map(|it| &it.address).find(|address| is_lost(address));
        if let Some(lost) = lost {
            verdict.note(format!("{address}: no longer invokes {}", shown(lost)));
        }

        let alteration = match (was.action, is.action) {
            (was, is @ (Action::Create | Action::Replace | Action::Destroy | Action::Forget | Action::Unknown))
                if was != is =>
            {
                return verdict.object(format!("the changes would {is} {address}"));
            }
            (Action::Keep, Action::Update) => format!("update {address}"),
            (Action::Create, Action::Keep) => format!("keep {address} from being created"),
            _ if !altered.is_empty() => format!("alter {} of {address}", series(&altered)),
            _ if old.is_some() && was.import != is.import => format!("alter the import of {address}"),
            _ if lost.is_some() && was.action == is.action => format!("drop an action of {address}"),
            _ => return,
        };
        match hidden_by {
            Some(cause) => verdict.doubt(&format!(
                "the changes would {alteration}, and {cause} Terraform cannot show whether that destroys anything"
            )),
            None => self.object_unless_accepted(format!("the changes would {alteration}"), verdict),
        }
    }

    /// Other configurations read outputs. One that goes while another comes is taken to be renamed.
    fn compare_outputs(&self, old: &Planned, new: &Planned, verdict: &mut Verdict) {
        let (mut gone, mut added, unplanned) = (Vec::new(), 0, Change::default());
        for (was, is) in self.pairs(&old.outputs, &new.outputs) {
            let address = &is.or(was).unwrap_or(&unplanned).address;
            let is_absent = is.is_none();
            let (was, is) = (was.unwrap_or(&unplanned), is.unwrap_or(&unplanned));
            match (was.action, is.action) {
                (Action::Destroy, Action::Destroy) => continue,
                (_, Action::Destroy) => gone.push(address),
                (Action::Create, _) if is_absent => gone.push(address),
                (was, Action::Create) if was != Action::Create => added += 1,
                _ if is_altered(was, is) => {
                    self.object_unless_accepted(format!("the changes would alter {address}"), verdict);
                }
                _ if was.action == is.action => continue,
                _ => {}
            }
            verdict.note(format!("{address} differs"));
        }
        if gone.len() > added {
            self.object_unless_accepted(format!("the changes would remove {}", series(gone)), verdict);
        }
    }

    fn object_unless_accepted(&self, effect: String, verdict: &mut Verdict) {
        if self.updates == Updates::Refused {
            verdict.object(format!("{effect}, which needs `--unsafe`"));
        }
    }

    /// The existing resources that a plan gives a path in the copy.
    fn at_other_path(&self, plan: &Planned) -> BTreeSet<String> {
        let name = self.copy.file_name().unwrap_or_default().to_string_lossy();
        let changing = plan.resources.iter().filter(|it| matches!(it.action, Action::Update | Action::Replace));
        changing.filter(|it| it.after.to_string().contains(&*name)).map(|it| shown(&it.address)).collect()
    }
}

/// What a forgotten object is imported as. That is how it moves to a type that its provider cannot move it to.
fn heir<'p>(forgotten: &Change, plan: &'p Planned) -> Option<&'p Change> {
    let is_same = |it: &&Change| {
        // Objects in different places may share an id, but not an ARN or a link.
        let names = ["arn", "self_link", "id"].map(|name| [forgotten, it].map(|change| change.before[name].as_str()));
        let mut shared = names.into_iter().filter(|both| both.iter().all(|name| name.is_some_and(|it| !it.is_empty())));
        shared.next().is_some_and(|[old, new]| old == new)
    };
    let mut imports = plan.resources.iter().filter(|it| forgotten.action == Action::Forget && it.import.is_some());
    imports.find(is_same)
}

fn add_limits(plan: &Planned, verdict: &mut Verdict) {
    if plan.is_partial {
        verdict.doubt("the plan covers only part of the configuration, as it does under `-target`");
    }
    if plan.is_printed {
        verdict.note("the plans were speculative, and were compared as printed, without sensitive values".to_owned());
    }
}

/// The attributes to which the new plan gives a value that the old plan did not.
fn altered_attributes<'c>(was: &'c Change, is: &'c Change) -> BTreeSet<&'c str> {
    let mut names = differing(&was.after, &is.after);
    match is.action {
        Action::Update => names.retain(|name| is_new_value(&is.before[name], &was.after[name], &is.after[name])),
        Action::Create | Action::Replace | Action::Read if was.action == is.action => {}
        _ => names.clear(),
    }
    names
}

fn is_altered(was: &Change, is: &Change) -> bool {
    match is.action {
        Action::Update => is_new_value(&is.before, &was.after, &is.after),
        action => action == Action::Create && was.after != is.after,
    }
}

/// Whether part of `new` is neither as in state nor as the old plan had it. An update that only shrinks has none.
fn is_new_value(state: &Value, old: &Value, new: &Value) -> bool {
    let is_as_long = |other: &Value, items: &[Value]| other.as_array().is_some_and(|it| it.len() == items.len());
    match new {
        _ if new == state || new == old => false,
        Value::Object(_) if state.is_object() && old.is_object() => {
            differing(old, new).iter().any(|name| is_new_value(&state[name], &old[name], &new[name]))
        }
        Value::Array(items) if is_as_long(state, items) && is_as_long(old, items) => {
            items.iter().enumerate().any(|(index, item)| is_new_value(&state[index], &old[index], item))
        }
        _ => true,
    }
}

/// The attributes in which two objects differ.
fn differing<'a>(one: &'a Value, other: &'a Value) -> BTreeSet<&'a str> {
    let names = [one, other].into_iter().filter_map(Value::as_object).flat_map(|object| object.keys());
    names.filter(|name| one[name] != other[name]).map(String::as_str).collect()
}

/// The action, with the attributes that an update changes.
fn describe(change: &Change) -> String {
    let names = differing(&change.before, &change.after);
    let action = match change.action {
        action @ (Action::Update | Action::Replace) if !names.is_empty() => format!("{action} ({})", series(names)),
        action => action.to_string(),
    };
    match change.import {
        Some(_) if change.action == Action::Keep => "import".to_owned(),
        Some(_) => format!("import and {action}"),
        None => action,
    }
}

fn summary(plan: &Planned) -> String {
    let counted = [Action::Create, Action::Update, Action::Replace, Action::Destroy]
        .map(|action| format!("{} to {action}", plan.resources.iter().filter(|it| it.action == action).count()));
    let rare = [
        (plan.resources.iter().filter(|it| it.import.is_some()).count(), "import"),
        (plan.resources.iter().filter(|it| it.action == Action::Forget).count(), "forget"),
        (plan.resources.iter().map(|it| it.invocations.len()).sum(), "invoke"),
    ];
    let rare = rare.into_iter().filter(|(number, _)| *number > 0).map(|(number, verb)| format!("{number} to {verb}"));
    counted.into_iter().chain(rare).collect::<Vec<_>>().join(", ")
}

/// An address without its `for_each` keys, which are values.
fn shown(address: &str) -> String {
    static KEY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*""#).expect("the pattern is valid"));
    KEY.replace_all(address, "...").into_owned()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// A plan with one resource, whose tags in state are `{a = 1, b = 1}`.
    fn plan(actions: &[&str], tags: Value) -> Planned {
        let change = json!({"actions": actions, "before": {"tags": {"a": 1, "b": 1}}, "after": {"tags": tags}});
        let resource = json!({"address": "t.x[\"key\"]", "mode": "managed", "change": change});
        Planned::from_json(json!({"planned_values": {}, "resource_changes": [resource]}).to_string().as_bytes())
            .unwrap()
    }

    fn objections(old: &Planned, new: &Planned, updates: Updates) -> Vec<String> {
        Comparison { updates, moves: Moves::default(), copy: Path::new("/tmp/copy") }.of(old, new).objections
    }

    #[test]
    fn a_pending_update_may_shrink_but_not_grow_or_turn() {
        let old = plan(&["update"], json!({"a": 2, "b": 2}));
        assert!(objections(&old, &plan(&["update"], json!({"a": 1, "b": 2})), Updates::Refused).is_empty());
        for tags in [json!({"a": 3, "b": 2}), json!({"a": 2}), json!({"a": 2, "b": 2, "c": 1}), json!(null)] {
            let new = plan(&["update"], tags);
            let expected = ["the changes would alter tags of t.x[...], which needs `--unsafe`"];
            assert_eq!(objections(&old, &new, Updates::Refused), expected);
            assert!(objections(&old, &new, Updates::Accepted).is_empty());
        }
    }

    #[test]
    fn an_action_that_is_not_an_update_is_never_accepted() {
        let old = plan(&["no-op"], json!({"a": 1, "b": 1}));
        for actions in [&["create", "forget"][..], &["delete", "create"], &["from-the-future"]] {
            assert_eq!(objections(&old, &plan(actions, json!(null)), Updates::Accepted).len(), 1, "{actions:?}");
        }
    }

    #[test]
    fn a_forget_by_itself_counts_as_an_update() {
        let [old, new] = [["no-op"], ["forget"]].map(|actions| plan(&actions, json!({"a": 1, "b": 1})));
        assert_eq!([Updates::Refused, Updates::Accepted].map(|it| objections(&old, &new, it).len()), [1, 0]);
    }

    #[test]
    fn an_object_may_be_forgotten_only_if_the_same_one_is_imported() {
        let resource = |address, change| json!({"address": address, "mode": "managed", "change": change});
        let plan = |resources: Vec<Value>| {
            Planned::from_json(json!({"planned_values": {}, "resource_changes": resources}).to_string().as_bytes())
        };
        let object = json!({"id": "key", "arn": "a/key"});
        let old = plan(vec![resource("t.old", json!({"actions": ["no-op"], "before": object}))]).unwrap();
        for (imported, expected) in [
            (json!({"id": "a/key", "arn": "a/key"}), 0),
            (json!({"id": "key"}), 0),
            (json!({"id": "key", "arn": "b/key"}), 1),
            (json!({}), 1),
        ] {
            let new = plan(vec![
                resource("t.old", json!({"actions": ["forget"], "before": object})),
                resource("u.new", json!({"actions": ["no-op"], "before": imported, "importing": {"id": "x"}})),
            ]);
            assert_eq!(objections(&old, &new.unwrap(), Updates::Refused).len(), expected, "{imported}");
        }
    }
}
