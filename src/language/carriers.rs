//! The code that may hold a part of a value: through locals, loops, `for_each`, and the arguments and outputs of local
//! modules. It errs towards too much, as it only decides whether a fix is safe.

use std::collections::HashSet;

use memchr::memmem::Finder;

use super::subject::Subject;
use crate::model::{Address, Call, Declaration, Kind, Module, Reach, Snapshot};
use crate::references::{Place, Role, Scope, address_of, walk};
use crate::syntax::{Access, AccessKind, Attribute, Expr, ExprKind};
use crate::text::Location;

/// Gives what a part of an expression works on, if it is of the kind that is looked for.
pub type Operation = fn(&Expr) -> Vec<&Expr>;

/// The value at `keys` in what `module` calls `address`.
#[derive(Clone)]
pub struct Carrier<'m> {
    module: &'m Module,
    address: Address,
    keys: Vec<String>,
    /// The calls that it came down through, which is the only way that it goes back up.
    route: Vec<Call<'m>>,
    /// The value is in the keys of its instances.
    is_repeated: bool,
    /// It counts only once it has been through this.
    awaits: Option<Operation>,
}

/// One part of an expression that may have to do with the value.
pub struct Use<'a, 'm> {
    pub holder: &'a Declaration<'m>,
    pub attribute: &'m Attribute,
    pub part: &'m Expr,
    view: &'a View<'a, 'm>,
}

impl<'m> Use<'_, 'm> {
    /// Whether `code`, which is in the same declaration, may be made of the value.
    pub fn carries(&self, code: &Expr) -> bool {
        self.view.has_arrived(code)
    }

    pub fn module(&self) -> &'m Module {
        self.view.carrier.module
    }

    pub fn route(&self) -> &[Call<'m>] {
        &self.view.carrier.route
    }
}

impl<'m> Carrier<'m> {
    /// What holds the value at `path` in the declaration at `address`, for the code that reads it.
    pub fn all_of(snapshot: &'m Snapshot, module: &'m Module, address: &Address, path: &[String]) -> Vec<Self> {
        let (address, keys) = (address.clone(), path.to_vec());
        Self { module, address, keys, route: Vec::new(), is_repeated: false, awaits: None }.handed_on(snapshot)
    }

    pub fn awaiting(self, operation: Operation) -> Self {
        Self { awaits: Some(operation), ..self }
    }

    /// The same value as others read it, where `keys` start with the name of an argument.
    fn handed_on(mut self, snapshot: &'m Snapshot) -> Vec<Self> {
        match self.address.kind() {
            Kind::Output | Kind::Variable if !["value", "default"].contains(&&*self.keys.remove(0)) => Vec::new(),
            Kind::Output => {
                let all = || snapshot.calls_to(&self.module.dir, Reach::Repository);
                let calls = self.route.pop().map_or_else(all, |call| vec![call]);
                self.keys.insert(0, self.address.name().to_owned());
                let in_caller =
                    |call: &Call<'m>| Self { module: call.caller, address: call.block.address(), ..self.clone() };
                calls.iter().map(in_caller).collect()
            }
            Kind::Module => {
                let Some(call) = snapshot.certain_call(&self.module.dir, &self.address) else { return Vec::new() };
                let Ok(module) = snapshot.module(&call.callee) else { return Vec::new() };
                self.route.push(call);
                vec![Self { module, address: Address::new(Kind::Variable, "", &self.keys.remove(0)), ..self }]
            }
            Kind::Resource if is_relay(&self.address, &self.keys[0]) => {
                let keys = [&["output".to_owned()], &self.keys[1..]].concat();
                vec![Self { keys, ..self.clone() }, self]
            }
            _ => vec![self],
        }
    }

    /// Visits each part of the arguments that read the value, and gives what holds it next.
    fn follow(&self, snapshot: &'m Snapshot, visit: &mut impl FnMut(&Use<'_, 'm>)) -> Vec<Self> {
        let mut next = Vec::new();
        let finder = Finder::new(&*self.address);
        let blocks = self.module.blocks_of_files_mentioning(&self.address);
        let blocks = blocks.filter(|block| finder.find(block.file.slice(block.braces)).is_some());
        let reads_it = |holder: &Declaration| finder.find(holder.block.file.slice(holder.span())).is_some();
        for holder in blocks.flat_map(Declaration::all_in).filter(reads_it) {
            let mut view = View { carrier: self, variables: Vec::new() };
            walk(&holder, &mut Scope::default(), &mut |Place { attribute, block, role }, _: &mut Scope<()>| {
                let may_hold_it =
                    !view.variables.is_empty() || finder.find(attribute.file.slice(attribute.value)).is_some();
                let Some(value) = attribute.expr().ok().filter(|value| may_hold_it && view.holds(value)) else {
                    return;
                };
                // A loop's collection comes before what is inside the loop.
                value.walk(&mut |part| {
                    if let ExprKind::For(each) = &part.kind {
                        view.bind(&each.value_name, &each.collection);
                    }
                });
                value.walk(&mut |part| visit(&Use { holder: &holder, attribute, part, view: &view }));
                let awaits = self.awaits.filter(|_| !view.has_arrived(value));
                let (address, name) = (holder.address.clone(), attribute.name());
                let here = Self { address, keys: Vec::new(), is_repeated: false, awaits, ..self.clone() };
                match (role, holder.address.kind()) {
                    (Role::Collection, _) if block.is_dynamic() => view.bind(&block.iterator(), value),
                    (Role::Collection, _) => {
                        view.bind("each", value);
                        next.push(Self { is_repeated: true, ..here });
                    }
                    (_, Kind::Local) => next.push(here),
                    (_, kind) if matches!(kind, Kind::Module | Kind::Output) || is_relay(&holder.address, name) => {
                        next.extend(Self { keys: vec![name.to_owned()], ..here }.handed_on(snapshot));
                    }
                    _ => {}
                }
            });
        }
        next
    }

    /// Whether `steps`, after the address, may lead to the value.
    fn is_behind(&self, steps: &[Access]) -> bool {
        let is_key = |step: &Access| matches!(step.kind, AccessKind::Index(_)) && step.name().is_some();
        match steps.split_first() {
            Some((first, _)) if self.is_repeated => is_key(first),
            // It may be an instance's key.
            Some((first, rest)) if is_key(first) && self.address.kind().is_in_state() => may_lead_to(rest, &self.keys),
            _ => may_lead_to(steps, &self.keys),
        }
    }
}

/// The first use of what `carriers` hold that `is_wanted`, with the declaration that it is in.
pub fn first_use<'m>(
    snapshot: &'m Snapshot,
    carriers: impl IntoIterator<Item = Carrier<'m>>,
    mut is_wanted: impl FnMut(&Use<'_, 'm>) -> bool,
) -> Option<(Address, Location)> {
    let (mut pending, mut seen, mut found) = (Vec::from_iter(carriers), HashSet::new(), None);
    while let Some(carrier) = pending.pop().filter(|_| found.is_none()) {
        let Carrier { module, address, keys, route, is_repeated, awaits } = carrier.clone();
        let call = route.last().map(|call| std::ptr::from_ref(call.block.block));
        if seen.insert((&module.dir, address, keys, call, is_repeated, awaits.is_some())) {
            pending.extend(carrier.follow(snapshot, &mut |it| {
                if found.is_none() && is_wanted(it) {
                    found = Some((it.holder.address.clone(), Location::new(&it.attribute.file, it.part.span)));
                }
            }));
        }
    }
    found
}

/// The names that hold the value inside one declaration.
struct View<'a, 'm> {
    carrier: &'a Carrier<'m>,
    /// Loop variables, each with whether it has been through what the carrier awaits.
    variables: Vec<(String, bool)>,
}

impl View<'_, '_> {
    fn bind(&mut self, name: &str, collection: &Expr) {
        if self.holds(collection) {
            self.variables.push((name.to_owned(), self.has_arrived(collection)));
        }
    }

    fn holds(&self, code: &Expr) -> bool {
        code.free_references().into_iter().filter_map(Expr::as_reference).any(|(root, steps)| {
            self.variables.iter().any(|(name, _)| name == root)
                || address_of(root, steps.iter().map(Access::name))
                    .is_some_and(|(read, used)| read == self.carrier.address && self.carrier.is_behind(&steps[used..]))
        })
    }

    fn has_arrived(&self, code: &Expr) -> bool {
        let Some(operation) = self.carrier.awaits else { return self.holds(code) };
        let mut has_arrived = self.variables.iter().any(|(name, has_arrived)| *has_arrived && code.reads(name));
        code.walk(&mut |part| has_arrived = has_arrived || operation(part).into_iter().any(|it| self.holds(it)));
        has_arrived
    }
}

/// Whether it is there only to give the value back.
fn is_relay(holder: &Address, argument: &str) -> bool {
    holder.type_name() == "terraform_data" && argument == "input"
}

/// A step with no name may pick a key, or an element, which `keys` do not count.
fn may_lead_to(steps: &[Access], keys: &[String]) -> bool {
    let (Some((step, steps)), Some((key, inner))) = (steps.split_first(), keys.split_first()) else { return true };
    match step.name() {
        Some(name) => name == key && may_lead_to(steps, inner),
        None => may_lead_to(steps, inner) || may_lead_to(steps, keys),
    }
}

/// The carriers of the value at `path` in the subject.
pub fn of<'a>(subject: &Subject<'a, '_>, path: &[String]) -> Vec<Carrier<'a>> {
    let (snapshot, module) = (subject.pass.context.snapshot, subject.pass.module);
    match (subject.resource.block.kind(), path) {
        (_, []) => Vec::new(),
        ("locals", [name, keys @ ..]) => Carrier::all_of(snapshot, module, &Address::new(Kind::Local, "", name), keys),
        ("resource" | "data", [name, ..]) if name != "input" && !subject.may_be_read(&Finder::new(name)) => Vec::new(),
        ("resource" | "data" | "module" | "variable" | "output", _) => {
            Carrier::all_of(snapshot, module, &subject.resource.address(), path)
        }
        _ => Vec::new(),
    }
}
