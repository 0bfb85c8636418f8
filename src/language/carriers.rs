//! The code that may hold a part of a value: through locals, loops, `for_each`, and the arguments and outputs of local
//! modules. It errs towards too much, as it only decides whether a fix is safe.

use std::collections::HashSet;

use memchr::memmem::Finder;

use super::spots::{self, ANY, Names, Shift, Spot};
use super::subject::Subject;
use crate::model::{Address, Call, Declaration, Kind, Module, Reach, Snapshot};
use crate::references::{Place, Role, Scope, address_of, walk};
use crate::syntax::{Access, AccessKind, Attribute, Expr, ExprKind};
use crate::text::Location;

/// How deep inside other values a list or a map is followed. It also ends circles.
const MOST_KEYS: usize = 10;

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
    /// With this, only the list or the map itself is followed, and not all that is made of it.
    shift: Option<Shift>,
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
        self.view.holds(code)
    }

    /// Whether `steps` after `code` give a list whose elements have moved. Only a carrier with a shift can tell.
    pub fn moves(&self, code: &Expr, steps: &[Access]) -> bool {
        spots::after_base(self.view, code, steps).iter().any(|spot| spot.is_whole() && spot.shift == Shift::Order)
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
        Self { module, address, keys, route: Vec::new(), is_repeated: false, shift: None }.handed_on(snapshot)
    }

    pub fn with_shift(self, shift: Shift) -> Self {
        Self { shift: Some(shift), ..self }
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
                        view.bind(&each.value_name, None, &each.collection);
                    }
                });
                value.walk(&mut |part| visit(&Use { holder: &holder, attribute, part, view: &view }));
                if role != Role::Collection {
                    next.extend(view.carriers_in(snapshot, &holder.address, attribute.name(), value));
                } else if block.is_dynamic() {
                    view.bind(&block.iterator(), Some("value"), value);
                } else {
                    view.bind("each", Some("value"), value);
                    next.extend(view.instances_of(&holder.address, value));
                }
            });
        }
        next
    }

    /// The steps of a reference after the address, if it reads that.
    fn steps_into<'a>(&self, root: &str, steps: &'a [Access]) -> Option<&'a [Access]> {
        let (read, used) = address_of(root, steps.iter().map(Access::name))?;
        (read == self.address).then(|| &steps[used..])
    }

    /// Whether `steps`, after the address, may lead to the value.
    fn is_behind(&self, steps: &[Access]) -> bool {
        match steps.first() {
            Some(first) if self.is_repeated => is_key(first),
            _ => may_lead_to(after_instance_key(&self.address, steps).unwrap_or(steps), &self.keys),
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
        let Carrier { module, address, keys, route, is_repeated, shift } = carrier.clone();
        let call = route.last().map(|call| std::ptr::from_ref(call.block.block));
        if seen.insert((&module.dir, address, keys, call, is_repeated, shift)) {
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
    /// Loop variables, with their spots if the carrier has a shift.
    variables: Vec<(String, Vec<Spot>)>,
}

impl Names for View<'_, '_> {
    fn named(&self, root: &str, steps: &[Access]) -> Vec<Spot> {
        let Carrier { address, keys, shift, .. } = self.carrier;
        let bound = self.variables.iter().filter(|(name, _)| name == root).flat_map(|(_, spots)| spots.clone());
        let mut found = spots::after(bound.collect(), steps);
        if let (Some(shift), Some(steps)) = (*shift, self.carrier.steps_into(root, steps)) {
            let own = |steps| spots::after(vec![Spot { path: keys.clone(), shift }], steps);
            found.extend(own(steps));
            found.extend(after_instance_key(address, steps).filter(|_| !keys.is_empty()).into_iter().flat_map(own));
        }
        found
    }
}

impl<'m> View<'_, 'm> {
    /// `name`, or its `field`, stands for each element of `collection`.
    fn bind(&mut self, name: &str, field: Option<&str>, collection: &Expr) {
        if self.holds(collection) {
            let spots = spots::in_member(self.spots(collection), None).into_iter();
            self.variables
                .push((name.to_owned(), spots.map(|spot| field.into_iter().fold(spot, Spot::under)).collect()));
        }
    }

    fn spots(&self, code: &Expr) -> Vec<Spot> {
        self.carrier.shift.map(|_| spots::of(self, code)).unwrap_or_default()
    }

    /// What carries the value on from the argument `name` of `holder`.
    fn carriers_in(&self, snapshot: &'m Snapshot, holder: &Address, name: &str, value: &Expr) -> Vec<Carrier<'m>> {
        let is_local = holder.kind() == Kind::Local;
        if !is_local && !matches!(holder.kind(), Kind::Module | Kind::Output) && !is_relay(holder, name) {
            return Vec::new();
        }
        let carriers = |path: Vec<String>, shift| {
            let keys = (!is_local).then(|| name.to_owned()).into_iter().chain(path).collect();
            Carrier { address: holder.clone(), keys, is_repeated: false, shift, ..self.carrier.clone() }
                .handed_on(snapshot)
        };
        if self.carrier.shift.is_none() {
            return carriers(Vec::new(), None);
        }
        let spots = self.spots(value).into_iter().filter(|spot| spot.path.len() < MOST_KEYS);
        spots.flat_map(|Spot { path, shift }| carriers(path, Some(shift))).collect()
    }

    /// What carries the value in the keys of the instances that `collection` gives `holder`.
    fn instances_of(&self, holder: &Address, collection: &Expr) -> Option<Carrier<'m>> {
        let (address, shift) = (holder.clone(), self.carrier.shift.map(|_| Shift::Keys));
        (shift.is_none() || self.spots(collection).iter().any(Spot::is_whole)).then(|| Carrier {
            address,
            keys: Vec::new(),
            is_repeated: true,
            shift,
            ..self.carrier.clone()
        })
    }

    fn holds(&self, code: &Expr) -> bool {
        code.free_references().into_iter().filter_map(Expr::as_reference).any(|(root, steps)| {
            self.variables.iter().any(|(name, _)| name == root)
                || self.carrier.steps_into(root, steps).is_some_and(|steps| self.carrier.is_behind(steps))
        })
    }
}

fn is_key(step: &Access) -> bool {
    matches!(step.kind, AccessKind::Index(_)) && step.name().is_some()
}

/// The rest of `steps`, if the first may be the key of an instance of `address`.
fn after_instance_key<'a>(address: &Address, steps: &'a [Access]) -> Option<&'a [Access]> {
    steps.split_first().filter(|(first, _)| is_key(first) && address.kind().is_in_state()).map(|(_, rest)| rest)
}

/// Whether it is there only to give the value back.
fn is_relay(holder: &Address, argument: &str) -> bool {
    holder.type_name() == "terraform_data" && argument == "input"
}

/// A step with no name may pick a key, or an element, which `keys` do not count.
fn may_lead_to(steps: &[Access], keys: &[String]) -> bool {
    let (Some((step, steps)), Some((key, inner))) = (steps.split_first(), keys.split_first()) else { return true };
    match step.name() {
        Some(name) => (name == key || key == ANY) && may_lead_to(steps, inner),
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
