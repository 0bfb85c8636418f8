//! What names refer to: locals, paths, and the instances of resources and modules.

use std::path::PathBuf;

use super::uncertain::for_all;
use super::value::{Kind, Nature, Value};
use super::{Evaluator, Scope, budget};
use crate::model::Resource;
use crate::syntax::{Access, Attribute};

impl<'a> Evaluator<'a> {
    /// The value that `root` and its first steps name, and the steps after those.
    pub(super) fn named<'s>(&self, root: &str, steps: &'s [Access], scope: &Scope) -> (Value, &'s [Access]) {
        if let Some(bound) = scope.get(root) {
            return (bound.clone(), steps);
        }
        let length = if root == "data" || root == "ephemeral" { 2 } else { 1 };
        let Some(words) =
            steps.get(..length).and_then(|steps| steps.iter().map(Access::name).collect::<Option<Vec<_>>>())
        else {
            return (Value::unknown(format!("`{root}` has no value here")), &[]);
        };
        let address = format!("{root}.{}", words.join("."));
        let value = self.remembered(&address, || match (root, words[0]) {
            ("var", name) => self.variable(name),
            ("local", name) => self.local(name),
            ("path", "module") if self.estimates => self.module.dir.as_path().into(),
            ("path", "root") if self.estimates && self.roots().len() > 1 => ".".into(),
            ("path", _) if self.estimates => Value::either(self.roots().iter().map(|root| root.as_path().into())),
            ("path" | "terraform" | "count", _) => {
                Value::Unknown(Nature::Scalar, format!("{address} is chosen when Terraform runs").into())
            }
            _ => self.instances_value(&address),
        });
        (value, &steps[length..])
    }

    pub(super) fn remembered(&self, key: &str, work_out: impl FnOnce() -> Value) -> Value {
        if let Some(known) = self.known.borrow().get(key) {
            return known.clone();
        }
        self.known.borrow_mut().insert(key.to_owned(), Value::unknown(format!("{key} refers to itself")));
        let value = work_out();
        self.known.borrow_mut().insert(key.to_owned(), value.clone());
        value
    }

    fn local(&self, name: &str) -> Value {
        match self.locals.get_or_init(|| self.module.locals()).get(name) {
            Some(definitions) => {
                Value::either(definitions.iter().map(|local| self.attribute(local, &Scope::default())))
            }
            None => Value::unknown(format!("local.{name} is not defined in this module")),
        }
    }

    /// Where Terraform may run: the modules that lead to this one and that no other calls.
    pub(super) fn roots(&self) -> &[PathBuf] {
        self.roots.get_or_init(|| self.context.snapshot.roots_of(&self.module.dir, self.reach))
    }

    /// A resource or module call as a value: as many unknown instances as its `count` or `for_each` makes.
    fn instances_value(&self, address: &str) -> Value {
        let why = format!("{address} is known only when Terraform runs");
        let Some(definition) = self.module.definition(address) else { return Value::unknown(why) };
        let instance = Value::Unknown(Nature::Instance, why.into());
        let evaluated =
            |name| definition.attribute(name).map(|attribute| [self.attribute(attribute, &Scope::default())]);
        match (evaluated("count"), evaluated("for_each")) {
            (Some(count), _) => for_all(&count, &mut |args| {
                let count = args[0].whole_number()?;
                budget::check_size(count).and_then(|()| self.budget.spend(count))?;
                Ok(Value::list(vec![instance.clone(); count]))
            }),
            (_, Some(collection)) => for_all(&collection, &mut |args| {
                let entries = args[0].entries()?;
                Ok(Value::map(
                    entries.is_exact,
                    entries.pairs.into_iter().map(|(key, _)| (key, instance.clone())).collect(),
                ))
            }),
            _ => instance,
        }
    }

    pub(super) fn has_empty_for_each(&self, definition: &Resource) -> bool {
        definition.attribute("for_each").is_some_and(|collection| self.for_each(collection).most_elements() == Ok(0))
    }

    /// A module call's `for_each` is asked for once for each of its arguments.
    fn for_each(&self, collection: &Attribute) -> Value {
        let key = format!("the `for_each` at {}:{}", collection.file.name(), collection.value.start);
        self.remembered(&key, || self.attribute(collection, &Scope::default()))
    }

    /// The scope of each instance of a resource or module call. There is always at least one.
    pub fn instances(&self, definition: &Resource) -> Vec<Scope> {
        let outer = Scope::default();
        if let Some(collection) = definition.attribute("for_each") {
            let collection = self.for_each(collection);
            let all_entries = collection.alternatives().iter().filter_map(|alternative| alternative.entries().ok());
            // `for_each` takes only maps and sets; a list here is a set whose type was lost.
            let pairs = all_entries
                .flat_map(|entries| entries.pairs.into_iter().map(move |(key, value)| (entries.kind, key, value)));
            let mut scopes: Vec<_> = pairs
                .map(|(kind, key, value)| {
                    outer.with_entry("each", if kind == Kind::Map { key } else { value.clone() }, value)
                })
                .collect();
            if scopes.is_empty() || collection.most_elements().is_err() || self.budget.spend(scopes.len()).is_err() {
                let open = collection
                    .most_elements()
                    .err()
                    .unwrap_or_else(|| Value::unknown("no input in the repository gives `for_each` an element"));
                let open = Value::unknown(open.why());
                scopes = vec![outer.with_entry("each", open.as_unknown(Nature::Scalar), open)];
            }
            return scopes;
        }
        let Some(count) = definition.attribute("count") else { return vec![outer] };
        let with_index = |index| outer.with("count", Value::object([("index", index)]));
        let count = self.attribute(count, &outer);
        let counts =
            count.alternatives().iter().filter(|count| !count.is_error()).map(|count| count.whole_number().ok());
        let most = counts.collect::<Option<Vec<_>>>().and_then(|counts| counts.into_iter().max());
        let uses_index = definition.layers().any(|layer| layer.file.text(layer.braces).contains("count.index"));
        match most.filter(|&most| {
            uses_index && most > 0 && budget::check_size(most).and_then(|()| self.budget.spend(most)).is_ok()
        }) {
            Some(most) => (0..most).map(|index| with_index(index.into())).collect(),
            None => vec![with_index(Value::Unknown(Nature::Scalar, count.why()))],
        }
    }
}
