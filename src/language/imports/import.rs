//! One `import` block, as the loops that lead to every instance.

use crate::model::Version;
use crate::rewrite::code::{Code, For, unused_name};
use crate::rewrite::layout;
use crate::rewrite::repetition::Repetition;
use crate::syntax::ExprKind;

/// The first Terraform whose `import` takes an expression as its id, and the first whose `import` takes `for_each`.
const SINCE: Version = Version(1, 6, 0);
const REPEATED_SINCE: Version = Version(1, 7, 0);

#[derive(Clone)]
pub struct Import {
    /// Outermost first.
    scopes: Vec<Scope>,
    /// The calls on the way and then the resource, each with its key.
    address: Vec<(String, Option<Key>)>,
    pub id: Code,
}

#[derive(Clone)]
pub enum Key {
    Index(Code),
    Name(Code),
}

#[derive(Clone)]
pub enum Scope {
    If(Code),
    Count { index: String, count: Code },
    Each { key: String, value: String, collection: Code },
}

impl Key {
    pub fn code(&self) -> &Code {
        let (Self::Index(code) | Self::Name(code)) = self;
        code
    }

    /// The key of the current instance of something that is repeated like this.
    pub fn of(repetition: &Repetition) -> Option<Self> {
        let kind = if matches!(repetition, Repetition::Count(_)) { Self::Index } else { Self::Name };
        repetition.key().map(kind)
    }
}

impl Import {
    pub fn new(address: &str, key: Option<Key>, id: Code) -> Self {
        Self { scopes: Vec::new(), address: vec![(address.to_owned(), key)], id }
    }

    pub fn inside(mut self, scope: Scope) -> Self {
        self.scopes.insert(0, scope);
        self
    }

    /// As the caller names it.
    pub fn in_call(mut self, call: &str, key: Option<Key>) -> Self {
        self.address.insert(0, (call.to_owned(), key));
        self
    }

    /// For every instance of what is repeated like this, whose `count` or `each` the code reads. The loop's variables
    /// start with `prefix`. `None` if the code reads one of those as a whole.
    pub fn for_every(self, repetition: &Repetition, prefix: &str) -> Option<Self> {
        let name = |hint: &str| unused_name(&format!("{prefix}{hint}"), |name| self.uses(name));
        let (index, key, value) = (name("index"), name("key"), name("value"));
        let bound = |import: Self, root, field: &dyn Fn(&str) -> Code| {
            import.mapped(|code| code.with_fields(root, field).ok_or(())).ok()
        };
        Some(match repetition {
            Repetition::One => self,
            Repetition::Enabled(enabled) => self.inside(Scope::If(enabled.clone())),
            Repetition::Count(_) if let Some(condition) = repetition.switch() => {
                bound(self, "count", &|_| Code::number(0))?.inside(Scope::If(condition))
            }
            Repetition::Count(count) => {
                bound(self, "count", &|_| Code::written(&index))?.inside(Scope::Count { index, count: count.clone() })
            }
            Repetition::ForEach(collection) => {
                bound(self, "each", &|field| Code::written(if field == "key" { &key } else { &value }))?
                    .inside(Scope::Each { key, value, collection: collection.clone() })
            }
        })
    }

    /// With each piece of code changed.
    pub fn mapped<E>(mut self, mut change: impl FnMut(&Code) -> Result<Code, E>) -> Result<Self, E> {
        let scopes = self.scopes.iter_mut().map(|scope| match scope {
            Scope::If(code) | Scope::Count { count: code, .. } | Scope::Each { collection: code, .. } => code,
        });
        let keys = self.address.iter_mut().filter_map(|(_, key)| key.as_mut()).map(|key| match key {
            Key::Index(code) | Key::Name(code) => code,
        });
        for code in scopes.chain(keys).chain([&mut self.id]) {
            *code = change(code)?;
        }
        Ok(self)
    }

    pub fn binds(&self, name: &str) -> bool {
        self.scopes.iter().any(|scope| match scope {
            Scope::If(_) => false,
            Scope::Count { index, .. } => index == name,
            Scope::Each { key, value, .. } => key == name || value == name,
        })
    }

    /// Whether `name` is read or bound anywhere.
    fn uses(&self, name: &str) -> bool {
        let unused = |code: &Code| {
            let mut is_used = code.reads(name);
            code.expr().iter().for_each(|expr| expr.walk_scoped(&mut |_, bound| is_used |= bound.contains(&name)));
            if is_used { Err(()) } else { Ok(code.clone()) }
        };
        self.binds(name) || self.clone().mapped(unused).is_err()
    }

    /// The variable that holds the element of `collection` at `key`, if a loop has one.
    pub fn element(&self, collection: &Code, key: &Code) -> Option<Code> {
        self.scopes.iter().find_map(|scope| match scope {
            Scope::Each { key: own, value, collection: over }
                if *own == key.text() && over.text() == collection.text() =>
            {
                Some(Code::written(value))
            }
            _ => None,
        })
    }

    /// Without the scopes that literals decide. `None` if they leave no instance.
    pub fn settled(self) -> Option<Self> {
        let mut import = self.mapped(|code| Ok::<_, ()>(code.clone().simplified())).ok()?;
        let is_empty = |scope: &Scope| match scope {
            Scope::If(condition) => condition.text() == "false",
            Scope::Count { count, .. } => count.text() == "0",
            Scope::Each { collection, .. } => collection.is_empty_collection(),
        };
        import.scopes.retain(|scope| !matches!(scope, Scope::If(condition) if condition.text() == "true"));
        (!import.scopes.iter().any(is_empty)).then_some(import)
    }

    /// The lowest Terraform that loads it.
    pub fn needs(&self) -> Version {
        if self.scopes.is_empty() { SINCE } else { REPEATED_SINCE }
    }

    /// Its `for_each` holds only keys and ids, since Terraform wants all of that known and none of it sensitive.
    pub fn block(&self, unit: &str) -> String {
        let varies = |key: &&Key| !key.code().is_literal();
        let keys: Vec<_> = self.address.iter().filter_map(|(_, key)| key.as_ref().filter(varies)).collect();
        let (each_key, each_value) = (Code::written("each.key"), Code::written("each.value"));
        let mut loops = self.loops();
        let (for_each, keys, id) = match (&mut loops[..], &keys[..], &self.scopes[..]) {
            ([], ..) => (None, Vec::new(), self.id.clone()),
            ([_], [], _) | (_, [Key::Index(_)], [Scope::Count { .. }]) => {
                (Some(nested(loops, self.id.clone())), vec![each_key], each_value)
            }
            ([only], [Key::Name(key)], _) => {
                only.key = Some(key.clone());
                (Some(nested(loops, self.id.clone())), vec![each_key], each_value)
            }
            _ => {
                let name = |key: &Key| match key.code().kind() {
                    Some(ExprKind::Name(name)) => name.clone(),
                    _ => "instance".to_owned(),
                };
                let fields: String =
                    keys.iter().map(|key| format!("{} = {}, ", name(key), key.code().text())).collect();
                let is_flat = loops.len() == 1;
                let all = nested(loops, Code::written(format!("{{ {fields}id = {} }}", self.id.text())));
                let keys = keys.iter().map(|key| each_value.clone().attribute(&name(key))).collect();
                (Some(if is_flat { all } else { Code::call("flatten", [all]) }), keys, each_value.attribute("id"))
            }
        };
        let mut keys = keys.into_iter();
        let part = |(name, key): &(String, Option<Key>)| {
            let key = key.as_ref().and_then(|key| if varies(&key) { keys.next() } else { Some(key.code().clone()) });
            key.map_or_else(|| name.clone(), |key| format!("{name}[{}]", key.text()))
        };
        let to = self.address.iter().map(part).collect::<Vec<_>>().join(".");
        let for_each = for_each.map(|all| format!("for_each = {}\n", all.text())).unwrap_or_default();
        layout::block("import", &format!("{for_each}to = {to}\nid = {}", id.text()), unit)
    }

    /// Each loop with the conditions that follow it, and with no value yet.
    fn loops(&self) -> Vec<For> {
        // OpenTofu imports over the tuple that a `for` makes, but not over a list.
        let counting = |index: &str, count| For::new(index, Code::call("range", [count]), Code::null());
        // A later condition may be valid only where the earlier one holds, and `&&` may evaluate both sides.
        let both = |first: Option<Code>, next: &Code| match first {
            Some(first) => Code::conditional(first, next.clone(), Code::bool(false)),
            None => next.clone(),
        };
        let (mut guard, mut loops) = (None, Vec::<For>::new());
        for scope in &self.scopes {
            match scope {
                Scope::If(condition) => {
                    let known = loops.last_mut().map_or(&mut guard, |last| &mut last.condition);
                    *known = Some(both(known.take(), condition));
                }
                Scope::Count { index, count } => loops.push(counting(index, count.clone())),
                Scope::Each { key, value, collection } => {
                    loops.push(For { key_name: Some(key.clone()), ..For::new(value, collection.clone(), Code::null()) })
                }
            }
        }
        let guard = guard.map(|condition| counting("_", Code::one_or_none(condition)));
        guard.into_iter().chain(loops).collect()
    }
}

fn nested(loops: Vec<For>, innermost: Code) -> Code {
    loops.into_iter().rfold(innermost, |value, each| Code::for_each(For { value, ..each }))
}
