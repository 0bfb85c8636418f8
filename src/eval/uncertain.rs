//! Working with values that are one of several: joining them, and applying an operation to each.

use std::collections::HashSet;
use std::rc::Rc;

use super::reading::Entries;
use super::value::{Kind, Nature, Value};

/// Past this many alternatives, or combinations of them, they are merged into one looser value.
const MOST_ALTERNATIVES: usize = 64;

impl Value {
    /// A value that is one of `values`.
    pub fn either(values: impl IntoIterator<Item = Value>) -> Self {
        let mut all: Vec<Value> = Vec::new();
        for value in values {
            for alternative in value.alternatives() {
                if all.len() > MOST_ALTERNATIVES || !all.iter().any(|earlier| earlier.is_plainly(alternative)) {
                    all.push(alternative.clone());
                }
            }
        }
        match all.iter().find(|value| matches!(value, Self::Unknown(Nature::Any, _))) {
            Some(unknown) => unknown.clone(),
            None if all.len() > MOST_ALTERNATIVES => {
                let (absent, present): (Vec<_>, Vec<_>) =
                    all.into_iter().partition(|value| value.is_error() || *value == Self::Null);
                let (null, error) =
                    (absent.iter().find(|value| !value.is_error()), absent.iter().find(|value| value.is_error()));
                Self::either([merged(&present)].into_iter().chain(null.cloned()).chain(error.cloned()))
            }
            None if all.len() > 1 => Self::alternatives_of(all),
            None => all.pop().unwrap_or(Self::Error("there is no value")),
        }
    }

    pub(super) fn any_boolean() -> Self {
        Self::alternatives_of(vec![Self::Bool(false), Self::Bool(true)])
    }

    pub fn alternatives(&self) -> &[Value] {
        match self {
            Self::Either(alternatives) => alternatives,
            only => std::slice::from_ref(only),
        }
    }

    /// One collection that stands for every alternative that is a collection, for where the others would fail.
    pub(super) fn widened(&self) -> Value {
        let usable: Vec<_> =
            self.alternatives().iter().filter(|value| !value.is_error() && **value != Self::Null).cloned().collect();
        match self.alternatives().iter().min_by_key(|value| value.is_error()) {
            Some(absent) if usable.is_empty() => absent.clone(),
            _ => merged(&usable),
        }
    }

    /// Why this is not fully known.
    pub fn why(&self) -> Rc<str> {
        self.first_reason().unwrap_or_else(|| "it depends on a condition or on which input is used".into())
    }

    fn first_reason(&self) -> Option<Rc<str>> {
        let uncertain = |value: &&Value| !value.is_known() && !value.is_error();
        match self {
            Self::Unknown(_, why) => Some(why.clone()),
            Self::Error(cause) => Some(format!("it fails to evaluate: {cause}").into()),
            Self::List(values) | Self::Either(values) => values.iter().find(uncertain)?.first_reason(),
            Self::Map(fields) => fields.values().find(uncertain)?.first_reason(),
            Self::AtMost(_, pairs) => pairs.iter().map(|(_, value)| value).find(uncertain)?.first_reason(),
            _ => None,
        }
    }

    /// An unknown value of some nature, unknown for this value's reason.
    pub(super) fn as_unknown(&self, nature: Nature) -> Value {
        if self.is_error() { self.clone() } else { Self::Unknown(nature, self.why()) }
    }

    /// The most elements that this collection can have.
    pub fn most_elements(&self) -> Result<usize, Value> {
        // Where a collection is needed, an alternative that is known to be something else makes the plan fail.
        let possible =
            self.alternatives().iter().filter(|value| value.kind().is_some() || matches!(value, Self::Unknown(..)));
        let length = |value: &Value| match value {
            Self::List(elements) | Self::Set(elements) => Ok(elements.len()),
            Self::Map(fields) => Ok(fields.len()),
            Self::AtMost(_, pairs) => Ok(pairs.len()),
            unknown => Err(unknown.as_unknown(Nature::Any)),
        };
        let lengths: Vec<_> = possible.map(length).collect::<Result<_, _>>()?;
        lengths.into_iter().max().ok_or_else(|| self.alternatives()[0].mismatch("a collection is needed"))
    }

    /// Whether using this as a condition can be an error.
    pub(super) fn may_not_be_boolean(&self) -> bool {
        self.alternatives().iter().any(|value| value.boolean().is_err())
    }

    /// Whether a condition can be false, and whether it can be true.
    pub fn outcomes(&self) -> (bool, bool) {
        self.alternatives().iter().fold((false, false), |(can_fail, can_hold), value| match value.boolean() {
            Ok(holds) => (can_fail || !holds, can_hold || holds),
            Err(other) => (can_fail || !other.is_error(), can_hold || !other.is_error()),
        })
    }
}

/// One value that stands for all of `values`, which are neither null nor errors.
fn merged(values: &[Value]) -> Value {
    let Some(first) = values.first() else { return Value::Error("there is no value") };
    if values.len() == 1 {
        return first.clone();
    }
    let all_entries = match values.iter().map(Value::entries).collect::<Result<Vec<_>, _>>() {
        Ok(all_entries) => all_entries,
        Err(_) => {
            let is_scalar =
                |value: &Value| value.as_text().is_some() || matches!(value, Value::Unknown(Nature::Scalar, _));
            let nature = if values.iter().all(is_scalar) { Nature::Scalar } else { Nature::Any };
            return values.iter().find(|value| !value.is_known()).unwrap_or(first).as_unknown(nature);
        }
    };
    if let Some(object) = merged_by_key(&all_entries) {
        return object;
    }
    let mut columns: Vec<(Vec<Value>, Vec<Value>)> = Vec::new();
    for (index, (key, value)) in all_entries.iter().flat_map(|entries| entries.pairs.iter().enumerate()) {
        columns.resize_with(columns.len().max(index + 1), Default::default);
        columns[index].0.push(key.clone());
        columns[index].1.push(value.clone());
    }
    let pairs: Vec<_> =
        columns.into_iter().map(|(keys, values)| (Value::either(keys), Value::either(values))).collect();
    let is_exact = all_entries.iter().all(|entries| entries.is_exact && entries.pairs.len() == pairs.len());
    match all_entries.iter().map(|entries| entries.kind).max_by_key(|kind| *kind as u8) {
        Some(Kind::Map) if is_exact && pairs.iter().all(|(key, _)| key.is_known()) => Value::map(true, pairs),
        Some(Kind::List) if is_exact => Value::list(pairs.into_iter().map(|(_, value)| value)),
        kind => Value::at_most(kind.unwrap_or(Kind::List), pairs),
    }
}

/// Maps that mostly share their keys are objects, whose fields must not be mixed. Their union is not much longer.
fn merged_by_key(maps: &[Entries]) -> Option<Value> {
    let keys =
        maps.iter().flat_map(|map| map.pairs.iter().map(|(key, _)| key.as_text().filter(|_| map.kind == Kind::Map)));
    let keys: HashSet<_> = keys.collect::<Option<_>>()?;
    let lengths = || maps.iter().map(|map| map.pairs.len());
    let is_alike = maps.iter().all(|map| map.is_exact) && lengths().all(|length| length == keys.len());
    (!is_alike && (1..=lengths().max()? * 3).contains(&keys.len()))
        .then(|| Value::map(false, maps.iter().flat_map(|map| map.pairs.clone()).collect()))
}

/// One value that stands for all alternatives but errors, with null beside it if that `keeps_null`.
fn loosened(value: &Value, keeps_null: bool) -> Value {
    let wide = value.widened();
    match wide.entries() {
        _ if wide == Value::Null || !value.alternatives().contains(&Value::Null) => wide,
        _ if keeps_null => Value::either([wide, Value::Null]),
        // Functions that take this many arguments, such as `merge`, treat null as empty.
        Ok(entries) => Value::at_most(entries.kind, entries.pairs),
        Err(_) => value.as_unknown(Nature::Any),
    }
}

/// Applies `operation` to every combination of the arguments' alternatives. An error in any of them is the result.
pub fn for_all(args: &[Value], operation: &mut dyn FnMut(&[Value]) -> Result<Value, Value>) -> Value {
    let combinations = args.iter().fold(1_usize, |count, arg| count.saturating_mul(arg.alternatives().len()));
    let mut apply = |args: &[Value]| match args.iter().find(|arg| arg.is_error()) {
        Some(error) => error.clone(),
        None => operation(args).unwrap_or_else(|failure| failure),
    };
    if combinations == 1 {
        return apply(args);
    }
    if combinations > MOST_ALTERNATIVES {
        let nullable = args.iter().filter(|arg| arg.alternatives().contains(&Value::Null)).count();
        let loose: Vec<_> =
            args.iter().map(|arg| loosened(arg, nullable <= MOST_ALTERNATIVES.ilog2() as usize)).collect();
        return Value::either([for_all(&loose, operation), Value::Error("an alternative may fail")]);
    }
    Value::either((0..combinations).map(|mut number| {
        let pick = |arg: &Value| {
            let alternatives = arg.alternatives();
            let choice = number % alternatives.len();
            number /= alternatives.len();
            alternatives[choice].clone()
        };
        apply(&args.iter().map(pick).collect::<Vec<_>>())
    }))
}
