//! The one walk over a block's attributes. It knows which names are in scope, and what a reference means where it stands.

use crate::model::{Address, Declaration, Kind};
use crate::syntax::{Access, AccessKind, Attribute, Block, Expr, For, Item};

/// What the references in an attribute stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A value, in which `module.a.b` is an output.
    Value,
    /// The value of a `for_each`, whose elements get a name.
    Collection,
    /// An entry of `depends_on` or `replace_triggered_by`, which passes no value on.
    Dependency,
    /// An object, in which `module.a.b.c` is a resource of that module.
    Object,
    /// An end of a `moved` block. It records the past, so a rename leaves it alone.
    Moved,
}

/// The names that `for`, `dynamic`, `count` and `for_each` bind, each with what a visitor knows of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scope<T>(Vec<(String, T)>);

impl<T> Default for Scope<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Default> Scope<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().rev().find(|(bound, _)| bound == name).map(|(_, value)| value)
    }

    pub fn bindings(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Runs `work` with `name` bound.
    pub fn with<R>(&mut self, name: &str, value: T, work: impl FnOnce(&mut Self) -> R) -> R {
        self.0.push((name.to_owned(), value));
        let result = work(self);
        self.0.pop();
        result
    }

    /// Runs `work` in the scope of everything in a `for` expression but its collection.
    pub fn inside<R>(&mut self, each: &For, element: T, work: impl FnOnce(&mut Self) -> R) -> R {
        match &each.key_name {
            Some(key) => self.with(key, T::default(), |scope| scope.with(&each.value_name, element, work)),
            None => self.with(&each.value_name, element, work),
        }
    }
}

/// Where an attribute stands.
pub struct Place<'m> {
    pub attribute: &'m Attribute,
    /// The block that holds it directly.
    pub block: &'m Block,
    pub role: Role,
}

/// Calls `visit` on each attribute of a declaration that can hold references. For a [`Role::Collection`], what it gives
/// is bound to the iterator.
pub fn walk<'m, T: Default>(
    declaration: &Declaration<'m>,
    scope: &mut Scope<T>,
    visit: &mut impl FnMut(Place<'m>, &mut Scope<T>) -> T,
) {
    match declaration.local {
        Some(attribute) => _ = visit(Place { attribute, block: declaration.block, role: Role::Value }, scope),
        None => walk_block(declaration.block, "", scope, visit),
    }
}

/// `parent` is the kind of the block around, or nothing at the top.
fn walk_block<'m, T: Default>(
    block: &'m Block,
    parent: &str,
    scope: &mut Scope<T>,
    visit: &mut impl FnMut(Place<'m>, &mut Scope<T>) -> T,
) {
    let kind = block.kind();
    let repeater = |name| (parent.is_empty() || block.is_dynamic()).then(|| block.body.attribute(name)).flatten();
    let for_each = repeater("for_each");
    let element = for_each.map(|attribute| visit(Place { attribute, block, role: Role::Collection }, scope));
    let mut items = |scope: &mut Scope<T>| {
        for item in &block.body.items {
            match item {
                // It is a declaration of its own.
                Item::Block(data) if parent.is_empty() && (kind, data.kind()) == ("check", "data") => {}
                Item::Block(inner) => walk_block(inner, kind, scope, visit),
                Item::Attribute(attribute) if for_each.is_some_and(|own| std::ptr::eq(own, attribute)) => {}
                Item::Attribute(attribute) => {
                    if let Some(role) = role_of(parent, kind, attribute.name()) {
                        visit(Place { attribute, block, role }, scope);
                    }
                }
            }
        }
    };
    match element {
        Some(element) if block.is_dynamic() => scope.with(&block.iterator(), element, items),
        Some(element) => scope.with("each", element, items),
        None if repeater("count").is_some() => scope.with("count", T::default(), items),
        None => items(scope),
    }
}

/// None where names are keywords, providers, types or paths inside the resource.
pub fn role_of(parent: &str, block: &str, attribute: &str) -> Option<Role> {
    Some(match (parent, block, attribute) {
        ("", "moved", _) => Role::Moved,
        ("", "import", "to") | ("", "removed", "from") | ("run", "plan_options", "target" | "replace") => Role::Object,
        (_, "override_resource" | "override_data" | "override_module", "target") => Role::Object,
        ("", _, "depends_on") | (_, "lifecycle", "replace_triggered_by") => Role::Dependency,
        (_, "lifecycle", "ignore_changes")
        | ("terraform", "required_providers", _)
        | ("", "terraform", "experiments" | "language")
        | ("", "variable" | "output", "type")
        | (_, "dynamic", "iterator")
        | (_, "provisioner", "when" | "on_failure")
        | ("lifecycle", "action_trigger", "events")
        | ("", "module" | "run", "providers")
        | ("", "resource" | "data" | "ephemeral" | "action" | "import" | "list", "provider") => return None,
        _ => return Some(Role::Value),
    })
}

/// The address that starts with `root` and goes on with `names`, and how many of those it takes.
pub fn address_of<'n>(root: &str, mut names: impl Iterator<Item = Option<&'n str>>) -> Option<(Address, usize)> {
    let first = names.next()??;
    Some(match Kind::of_prefix(root) {
        Some(kind) if kind.is_typed() => (Address::new(kind, first, names.next()??), 2),
        Some(kind) => (Address::new(kind, "", first), 1),
        None if (root, first) == ("terraform", "env") => (Address::new(Kind::Other, root, "workspace"), 1),
        None if is_reserved(root) => (Address::new(Kind::Other, root, first), 1),
        None => (Address::new(Kind::Resource, root, first), 1),
    })
}

/// Whether a reference that starts with `root` is to something other than a resource of that type.
pub fn is_reserved(root: &str) -> bool {
    Kind::of_prefix(root).is_some() || ["path", "terraform", "tofu", "self", "count", "each", "run"].contains(&root)
}

/// `depends_on` takes whole objects and outputs, and `replace_triggered_by` any part of a resource.
pub fn can_be_listed(list: &str, entry: &Expr) -> bool {
    let Some((root, steps)) = entry.as_reference() else { return false };
    let Some((address, used)) = address_of(root, steps.iter().map(Access::name)) else { return false };
    let rest = &steps[used..];
    let is_key = |step: &Access| matches!(&step.kind, AccessKind::Index(key) if key.children().is_empty() && key.as_reference().is_none());
    let parts = rest.len() - usize::from(rest.first().is_some_and(is_key));
    let has_splat = rest.iter().any(|step| matches!(step.kind, AccessKind::Splat | AccessKind::LegacySplat));
    !has_splat
        && match (list, address.kind()) {
            ("depends_on", Kind::Module) => parts <= 1,
            ("depends_on", kind) if kind.is_typed() => parts == 0,
            ("depends_on", kind) => kind != Kind::Other && rest.is_empty(),
            (_, kind) => kind == Kind::Resource,
        }
}
