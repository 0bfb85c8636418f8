//! The keys of a `for_each` as a list, in the order that `count` numbers them.

use std::collections::HashSet;

use super::conditions::{local_value, switched};
use super::environments::Environments;
use crate::eval::Value;
use crate::rewrite::code::{Code, For};
use crate::syntax::{Expr, ExprKind};

/// How many locals are looked through for the list behind a collection.
const MOST_LOCALS: usize = 8;

pub struct Keys {
    /// The list, which is empty where the block is switched off.
    pub all: Code,
    /// The condition that switches it on.
    pub switch: Option<Code>,
    /// The list where it is on.
    pub list: Code,
    /// What has the value of each key, where it is on.
    pub collection: Code,
    /// What it is made of, which has as many elements unless a `for` filters them.
    pub source: Code,
    pub form: Form,
    /// The lists whose element at an instance's index is its `each.key`.
    pub key_lists: Vec<Code>,
    /// The same for `each.value`.
    pub value_lists: Vec<Code>,
}

#[derive(PartialEq, Eq)]
pub enum Form {
    /// The source is a list of the keys.
    List,
    Set,
    Map,
    /// Each key is this attribute of an element of the source.
    Field(String),
    Loop,
}

impl Keys {
    pub fn of(environments: &Environments, collection: &Code) -> Self {
        let (whole, (switch, collection)) = (collection, unswitched(collection));
        let locals = std::iter::successors(Some(collection.clone()), |code| local_value(environments.module, code));
        let made = locals.take(MOST_LOCALS).find_map(|code| Self::of_list(environments, &code));
        let keys = made.unwrap_or_else(|| Self::of_value(environments, &collection));
        let on = |switch| Code::conditional(switch, keys.list.clone(), Code::tuple([]));
        let keys = Self { all: switch.clone().map_or(keys.list.clone(), on), switch, collection, ..keys };
        // A conditional gives all the values of its arm one type.
        match keys.switch.is_some() && !keys.are_own_values() && !keys.have_uniform_values(environments) {
            true => Self { collection: whole.clone(), value_lists: Vec::new(), ..keys },
            false => keys,
        }
    }

    fn are_own_values(&self) -> bool {
        self.form == Form::Set || self.form == Form::List && !self.value_lists.is_empty()
    }

    fn have_uniform_values(&self, environments: &Environments) -> bool {
        let declared = declared_type(environments, &self.source);
        let is_typed = !self.value_lists.is_empty() && ["list", "map", "set"].iter().any(|it| declared.starts_with(it));
        is_typed
            || matches!(environments.certain(&self.collection), Value::Map(fields)
                if fields.values().zip(fields.values().skip(1)).all(|(one, next)| have_one_type(one, next)))
    }

    fn new(list: Code, source: &Code, form: Form) -> Self {
        let (all, collection, source) = (list.clone(), source.clone(), source.clone());
        Self {
            all,
            switch: None,
            key_lists: vec![list.clone()],
            list,
            collection,
            source,
            form,
            value_lists: Vec::new(),
        }
    }

    /// For a collection that is made from a list, whose order it has lost.
    fn of_list(environments: &Environments, collection: &Code) -> Option<Self> {
        match collection.kind()? {
            ExprKind::Call { name, args, expand_last: false } if name == "toset" && args.len() == 1 => {
                let list = collection.part(&args[0]);
                let values = environments.deployed(&list);
                let listed =
                    |keys: Code| Self { value_lists: vec![keys.clone()], ..Self::new(keys, &list, Form::List) };
                Some(match () {
                    _ if is_set(environments, &list) => Self::of_set(&list),
                    _ if has_repeats(&values) => Self::of_set(collection),
                    _ if has_other_than_strings(&values) => listed(Code::call("tolist", [list.clone()])),
                    _ => listed(list.clone()),
                })
            }
            ExprKind::For(each) if !each.grouped => {
                let (source, key) = (collection.part(&each.collection), each.key.as_ref()?);
                let listed = |key: Code| {
                    let condition = each.condition.as_ref().map(|it| collection.part(it));
                    let is_read = |name: &String| key.reads(name) || condition.iter().any(|it| it.reads(name));
                    let key_name = each.key_name.clone().filter(is_read);
                    Code::for_each(For { key_name, condition, ..For::new(&each.value_name, source.clone(), key) })
                };
                let mut list = listed(collection.part(key));
                if has_other_than_strings(&environments.deployed(&list)) {
                    list = listed(Code::call("tostring", [collection.part(key)]));
                }
                let is_plain = each.condition.is_none()
                    && environments
                        .deployed(&source)
                        .alternatives()
                        .iter()
                        .all(|it| !matches!(it, Value::Map(_) | Value::Set(_)));
                let steps = |part| Some(Expr::as_reference(part)?).filter(|it| is_plain && it.0 == each.value_name);
                let form = match steps(key) {
                    Some((_, [])) if !has_other_than_strings(&environments.deployed(&source)) => {
                        list = source.clone();
                        Form::List
                    }
                    Some((_, [field])) if let Some(field) = field.name() => Form::Field(field.to_owned()),
                    _ => Form::Loop,
                };
                let value_lists = Vec::from_iter(matches!(steps(&each.value), Some((_, []))).then(|| source.clone()));
                Some(Self { value_lists, ..Self::new(list, &source, form) })
            }
            _ => None,
        }
    }

    fn of_set(set: &Code) -> Self {
        let lists = ["tolist", "sort"].map(|function| Code::call(function, [set.clone()]));
        Self { value_lists: lists.to_vec(), ..Self::new(lists[0].clone(), set, Form::Set) }
    }

    fn of_value(environments: &Environments, collection: &Code) -> Self {
        if is_set(environments, collection) {
            return Self::of_set(collection);
        }
        let [keys, values] = ["keys", "values"].map(|function| Code::call(function, [collection.clone()]));
        let list = match collection.kind() {
            Some(ExprKind::Object(_)) if let Some(names) = environments.certain(&keys).as_strings() => {
                Code::tuple(Vec::from_iter(names.iter().map(|name| Code::string(name))))
            }
            _ => keys.clone(),
        };
        Self { key_lists: vec![keys], value_lists: vec![values], ..Self::new(list, collection, Form::Map) }
    }

    /// The key of the instance at `index`.
    pub fn at(&self, index: usize) -> Code {
        match self.list.kind() {
            Some(ExprKind::Tuple(elements)) if index < elements.len() => self.list.part(&elements[index]),
            _ => self.list.clone().index(Code::number(index)),
        }
    }

    /// The `each.value` of the instance with `key`.
    pub fn value_at(&self, key: Code) -> Code {
        if self.are_own_values() { key } else { self.collection.clone().index(key) }
    }

    /// Whether the list is in the order that `values` gives.
    pub fn are_sorted(&self) -> bool {
        matches!(self.form, Form::Map | Form::Set)
            || matches!(self.list.kind(), Some(ExprKind::Tuple(elements)) if elements.len() == 1)
    }

    /// Whether `code` is the list, where the block is on.
    pub fn are(&self, code: &Code) -> bool {
        [&self.all, &self.list].into_iter().chain(&self.key_lists).any(|list| list.is_like(code))
    }

    pub fn are_alike(&self, other: &Self) -> bool {
        self.list.is_like(&other.list)
    }
}

/// The condition that switches `value` on, if it has one, and what it then is.
pub fn unswitched(value: &Code) -> (Option<Code>, Code) {
    switched(value).map_or_else(|| (None, value.clone()), |(condition, inner)| (Some(condition), inner))
}

/// Empty unless `code` is a variable.
fn declared_type(environments: &Environments, code: &Code) -> String {
    match code.expr().and_then(|expr| expr.unwrapped().as_reference()) {
        Some(("var", [name])) => environments.home().declared(name.name().unwrap_or_default(), "type").to_string(),
        _ => String::new(),
    }
}

fn is_set(environments: &Environments, code: &Code) -> bool {
    declared_type(environments, code).starts_with("set")
        || matches!(code.kind(), Some(ExprKind::Call { name, .. }) if name == "toset" || name.starts_with("set"))
        || environments.deployed(code).alternatives().iter().any(|value| matches!(value, Value::Set(_)))
}

fn have_one_type(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| have_one_type(a, b))
        }
        (Value::Map(a), Value::Map(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| have_one_type(a, b))
        }
        _ => matches!(
            (one, other),
            (Value::String(_), Value::String(_))
                | (Value::Number(_), Value::Number(_))
                | (Value::Bool(_), Value::Bool(_))
        ),
    }
}

fn has_repeats(lists: &Value) -> bool {
    let mut all = lists.alternatives().iter().filter_map(Value::as_strings);
    all.any(|names| names.len() > HashSet::<_>::from_iter(&names).len())
}

fn has_other_than_strings(lists: &Value) -> bool {
    let is_other = |element: &Value| matches!(element, Value::Number(_) | Value::Bool(_));
    lists.alternatives().iter().any(|list| matches!(list, Value::List(elements) if elements.iter().any(is_other)))
}
