//! Where an edited list or map is inside the values that are made of it, and what has become of its order there.

use super::holding::scalar_result;
use crate::model::schema::Shape;
use crate::syntax::{Access, Expr, ExprKind};

/// In a path, an element or a key that is worked out.
pub const ANY: &str = "*";

/// The functions after which an element that was added last may stand before others.
pub const REORDERING: [&str; 8] =
    ["flatten", "matchkeys", "reverse", "setproduct", "setunion", "sort", "tolist", "toset"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shift {
    /// A map has other keys.
    Keys,
    /// A list has another end.
    End,
    /// A list's elements have other positions.
    Order,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    /// As in the path of an edit, the step into a list before a name may be left out.
    pub path: Vec<String>,
    pub shift: Shift,
}

impl Spot {
    fn whole(shift: Shift) -> Self {
        Self { path: Vec::new(), shift }
    }

    pub fn is_whole(&self) -> bool {
        self.path.is_empty()
    }

    pub fn under(mut self, key: &str) -> Self {
        self.path.insert(0, key.to_owned());
        self
    }

    /// The same, but with `shift` if it is the whole value.
    fn turned(self, shift: Shift) -> Self {
        if self.is_whole() { Self::whole(shift) } else { self }
    }
}

/// Those in the member `name` of a value with `spots`, or in any member.
pub fn in_member(spots: Vec<Spot>, name: Option<&str>) -> Vec<Spot> {
    let mut inner = Vec::new();
    for spot in spots {
        let Some((key, path)) = spot.path.split_first() else { continue };
        if key == ANY || name.is_none_or(|name| name == key) {
            inner.push(Spot { path: path.to_vec(), shift: spot.shift });
        }
        if key != ANY && name.is_none() {
            inner.push(spot);
        }
    }
    distinct(inner)
}

/// Those that are left after `steps`.
pub fn after(spots: Vec<Spot>, steps: &[Access]) -> Vec<Spot> {
    let Some((step, rest)) = steps.split_first() else { return spots };
    if !step.is_splat() {
        return after(in_member(spots, step.name()), rest);
    }
    let (whole, inner): (Vec<_>, _) = spots.into_iter().partition(Spot::is_whole);
    after(in_member(inner, None), rest).into_iter().map(|spot| spot.under(ANY)).chain(whole).collect()
}

fn distinct(mut spots: Vec<Spot>) -> Vec<Spot> {
    spots.sort();
    spots.dedup();
    spots
}

/// What gives the spots of a reference, by its first name and its steps.
pub trait Names {
    fn named(&self, root: &str, steps: &[Access]) -> Vec<Spot>;
}

pub fn after_base(names: &impl Names, base: &Expr, steps: &[Access]) -> Vec<Spot> {
    match &base.kind {
        ExprKind::Name(root) => names.named(root, steps),
        _ => after(of(names, base), steps),
    }
}

pub fn of(names: &impl Names, expr: &Expr) -> Vec<Spot> {
    let of = |part: &Expr| of(names, part);
    let under = |key: &str, part: &Expr| Vec::from_iter(of(part).into_iter().map(|spot| spot.under(key)));
    distinct(match &expr.unwrapped().kind {
        ExprKind::Name(root) => names.named(root, &[]),
        ExprKind::Traversal(base, steps) => after_base(names, base, steps),
        ExprKind::Tuple(elements) => elements.iter().flat_map(|element| under(ANY, element)).collect(),
        ExprKind::Object(fields) => {
            fields.iter().flat_map(|(key, value)| under(key.unwrapped().as_str().unwrap_or(ANY), value)).collect()
        }
        ExprKind::Conditional(parts) => parts[1..].iter().flat_map(of).collect(),
        // Terraform 0.11 passes a list as text, between `join` and `split`.
        ExprKind::Template(parts) => parts.iter().flat_map(of).collect(),
        ExprKind::For(each) => {
            let wholes = of(&each.collection).into_iter().filter(Spot::is_whole);
            let mut shifts: Vec<_> =
                wholes.map(|it| if it.shift == Shift::End { Shift::End } else { Shift::Order }).collect();
            // The filter may let other elements through.
            if let Some(condition) = &each.condition {
                condition.walk(&mut |part| shifts.extend(of(part).iter().any(Spot::is_whole).then_some(Shift::Order)));
            }
            let keys = (!shifts.is_empty()).then(|| Spot::whole(Shift::Keys));
            let listed = shifts.into_iter().map(Spot::whole).chain(under(ANY, &each.value));
            match each.key {
                None => listed.collect(),
                Some(_) if each.grouped => listed.map(|spot| spot.under(ANY)).chain(keys).collect(),
                Some(_) => listed.map(|spot| spot.turned(Shift::Keys)).collect(),
            }
        }
        ExprKind::Call { name, args, expand_last } => {
            let mut given: Vec<_> = args.iter().map(of).collect();
            if let Some(last) = given.last_mut().filter(|_| *expand_last) {
                let is_whole = last.iter().any(Spot::is_whole);
                *last = in_member(std::mem::take(last), None);
                last.extend(is_whole.then(|| Spot::whole(Shift::Order)));
                // It stands for several arguments.
                given.push(Vec::new());
            }
            of_call(name, args, given)
        }
        _ => Vec::new(),
    })
}

/// `given` has the spots of each argument. Most functions are taken to leave them where they are.
fn of_call(function: &str, args: &[Expr], mut given: Vec<Vec<Spot>>) -> Vec<Spot> {
    let turn = |spots: Vec<Spot>, shift| Vec::from_iter(spots.into_iter().map(|spot| spot.turned(shift)));
    let last = given.pop().unwrap_or_default();
    match function {
        "concat" => return [turn(given.concat(), Shift::Order), last].concat(),
        "lookup" | "element" if !given.is_empty() => {
            let key = args.get(1).and_then(|key| key.unwrapped().as_str()).filter(|_| function == "lookup");
            let default = if args.len() > 2 { last } else { Vec::new() };
            return [in_member(given.swap_remove(0), key), default].concat();
        }
        _ => given.push(last),
    }
    let all = given.concat();
    let order = Vec::from_iter(all.iter().any(Spot::is_whole).then(|| Spot::whole(Shift::Order)));
    let as_elements = |spots| in_member(spots, None).into_iter().map(|spot| spot.under(ANY));
    match function {
        "keys" => order,
        "values" => as_elements(all).chain(order).collect(),
        "one" => in_member(all, None),
        "merge" | "zipmap" | "transpose" => turn(all, Shift::Keys),
        "list" | "map" => all.into_iter().map(|spot| spot.under(ANY)).collect(),
        "chunklist" | "setproduct" => {
            all.into_iter().map(|spot| spot.turned(Shift::Order).under(ANY)).chain(order).collect()
        }
        "flatten" => all.into_iter().flat_map(flattened).collect(),
        _ if REORDERING.contains(&function) => turn(all, Shift::Order),
        _ if matches!(scalar_result(function), Some(Shape::Number | Shape::Bool)) => Vec::new(),
        _ => all,
    }
}

/// Each level that may be a list may go.
fn flattened(Spot { path, shift }: Spot) -> Vec<Spot> {
    let levels = path.iter().take_while(|key| *key == ANY).count();
    let is_spread = levels == path.len() && shift != Shift::Keys;
    let kept = (0..levels.max(1)).map(|gone| Spot { path: path[gone..].to_vec(), shift }).filter(|it| !it.is_whole());
    kept.chain(is_spread.then(|| Spot::whole(Shift::Order))).collect()
}
