//! Where the `null` goes that stands for an instance which is not there, and whether Terraform then fails.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use super::change::{Change, Outcome};
use super::conditions::Conditions;
use super::spot::Spot;
use super::survey::Survey;
use crate::model::{Address, Kind, Module, Reach};
use crate::references::{Role, Written};
use crate::syntax::{Access, BinaryOperator, Expr, ExprKind};
use crate::text::Location;

/// The functions that give `null` for `null`.
const PASSING: [&str; 10] =
    ["try", "tostring", "tonumber", "tobool", "tolist", "toset", "tomap", "sensitive", "nonsensitive", "merge"];
/// How deep inside objects it is followed. It also ends circles.
const MOST_KEYS: usize = 10;

/// Where the name of each address is read in one module.
type Reads = HashMap<Address, Vec<Location>>;

/// A changed block, and a carrier that was followed for it.
type Visit<'m> = (Address, &'m Path, Address, Vec<String>);

pub struct Follower<'a, 'm> {
    survey: &'a Survey<'a, 'm>,
    reads: RefCell<HashMap<&'m Path, Rc<Reads>>>,
    seen: RefCell<HashSet<Visit<'m>>>,
}

/// What has `null` at `keys`.
struct Carrier<'m> {
    module: &'m Module,
    address: Address,
    keys: Vec<String>,
}

/// `Err` says what it meets, in words that follow "null would".
type Next<'m> = Result<Vec<Carrier<'m>>, String>;

impl<'a, 'm> Follower<'a, 'm> {
    pub fn new(survey: &'a Survey<'a, 'm>) -> Self {
        Self { survey, reads: RefCell::default(), seen: RefCell::default() }
    }

    /// The reference at `start` gives null, or fails inside `try`, unless `needed` hold.
    /// `outcome` gains a cost for each place where that fails.
    pub fn follow(&self, change: &Change, needed: &Conditions, start: &Spot<'m>, outcome: &mut Outcome) {
        let (home, mut pending) = (self.survey.lineage.home, Vec::new());
        let mut take = |spot: &Spot, next: Next<'m>, pending: &mut Vec<_>| match next {
            Ok(carriers) => pending.extend(carriers),
            Err(what) => outcome.costs.push(format!(
                "where `{}` has no instance, null would {what} at {}",
                change.address,
                self.survey.place(&spot.location())
            )),
        };
        let first = self.fallback(home, start, 0).unwrap_or_else(|| self.next(home, start, 0, Vec::new()));
        take(start, first, &mut pending);
        while let Some(Carrier { module, address, keys }) = pending.pop() {
            if !self.seen.borrow_mut().insert((change.address.clone(), &module.dir, address.clone(), keys.clone())) {
                continue;
            }
            for at in self.reads_in(module).get(&address).into_iter().flatten() {
                let Some(spot) = module.file(&at.file.path).and_then(|file| Spot::at(file, at.span)) else { continue };
                let is_home = module.dir == home.dir;
                let known = spot.conditions(module, |it| self.survey.repeater(it).filter(|_| is_home));
                if is_home && known.imply(needed) {
                    outcome.links.extend(self.survey.change_around(&spot).map(|(position, _)| position));
                } else {
                    take(&spot, self.read(module, &spot, &address, &keys, &known), &mut pending);
                }
            }
        }
    }

    fn reads_in(&self, module: &'m Module) -> Rc<Reads> {
        let all = || {
            let mut reads = Reads::new();
            let written = Written::in_declarations(module.all_declarations(), ".");
            for target in written.references.iter().filter(|it| it.role == Role::Value).filter_map(|it| it.target()) {
                reads.entry(target.address).or_default().extend(target.spelling.last().map(|hop| hop.name_location()));
            }
            Rc::new(reads)
        };
        self.reads.borrow_mut().entry(&module.dir).or_insert_with(all).clone()
    }

    /// For a reference to `address`, which has null at `keys`, in a place where `known` hold.
    fn read(
        &self,
        module: &'m Module,
        spot: &Spot<'m>,
        address: &Address,
        keys: &[String],
        known: &Conditions,
    ) -> Next<'m> {
        let is_repeated = module.definition(address).is_some_and(|it| it.repetition().is_some());
        let (key, steps) = spot.rest().split_at(usize::from(is_repeated).min(spot.rest().len()));
        // Code that takes a whole resource has nulls to deal with in any case.
        let is_whole = address.kind() == Kind::Resource && steps.first().and_then(Access::name).is_none();
        if is_whole || steps.iter().zip(keys).any(|(step, key)| step.name().is_some_and(|name| name != key)) {
            return Ok(Vec::new());
        }
        let last = keys.len().checked_sub(1).and_then(|last| steps.get(last));
        let value = spot.code(last.map_or(spot.head(), |step| spot.head().to(step.span)));
        match steps.get(keys.len()) {
            _ if known.has(&value.not_null()) => Ok(Vec::new()),
            _ if is_repeated && key.first().is_none_or(Access::is_splat) => {
                Err("be handed on in a collection".to_owned())
            }
            Some(step) if step.is_splat() => Ok(Vec::new()),
            Some(_) => self.fallback(module, spot, 0).unwrap_or_else(|| Err("be read into".to_owned())),
            None => self.next(module, spot, 0, keys[steps.len()..].to_vec()),
        }
    }

    /// What comes of an error `levels` above the reference, if that is caught.
    fn fallback(&self, module: &'m Module, spot: &Spot<'m>, levels: usize) -> Option<Next<'m>> {
        let catcher = spot.catcher(levels)?;
        let gives_null = matches!(spot.arguments_of("try", catcher), Some([_, Expr { kind: ExprKind::Null, .. }]));
        Some(if gives_null { self.next(module, spot, catcher, Vec::new()) } else { Ok(Vec::new()) })
    }

    /// What comes of null at `keys` in the value that is `start` levels above the reference.
    fn next(&self, module: &'m Module, spot: &Spot<'m>, start: usize, mut keys: Vec<String>) -> Next<'m> {
        for (levels, pair) in spot.way.windows(2).rev().enumerate().skip(start) {
            let is = |part: &Expr| std::ptr::eq(part, pair[1]);
            let what = match &pair[0].kind {
                ExprKind::Parenthesised(_) | ExprKind::Wrapped(_) => continue,
                ExprKind::Conditional(parts) if !is(&parts[0]) => continue,
                ExprKind::Binary(operator @ (BinaryOperator::Eq | BinaryOperator::NotEq), sides) => {
                    let is_equal = sides.iter().any(|side| matches!(side.kind, ExprKind::Null));
                    let is_false = keys.is_empty() && is_equal != (*operator == BinaryOperator::Eq);
                    let fails = is_false && is_demanded(spot, levels + 1);
                    return if fails { Err("fail the condition".to_owned()) } else { Ok(Vec::new()) };
                }
                ExprKind::Call { name, .. } if name == "merge" && keys.is_empty() => return Ok(Vec::new()),
                ExprKind::Call { name, .. } if PASSING.contains(&&**name) => continue,
                ExprKind::Call { name, args, .. }
                    if name == "coalesce"
                        && keys.is_empty()
                        && args.iter().skip_while(|it| !is(it)).skip(1).any(may_be_filled) =>
                {
                    return Ok(Vec::new());
                }
                ExprKind::Tuple(_) if keys.is_empty() && spot.arguments_of("compact", levels + 2).is_some() => {
                    return Ok(Vec::new());
                }
                ExprKind::Object(fields)
                    if keys.len() < MOST_KEYS
                        && let Some(name) =
                            fields.iter().find(|(_, value)| is(value)).and_then(|(key, _)| key.as_str()) =>
                {
                    keys.insert(0, name.to_owned());
                    continue;
                }
                ExprKind::Call { name, .. } => format!("be given to `{name}`"),
                ExprKind::Template(_) => "fail in a template".to_owned(),
                ExprKind::Tuple(_) => "be an element of a list".to_owned(),
                ExprKind::Traversal(..) => "be read into, or be a key".to_owned(),
                ExprKind::For(_) | ExprKind::Object(_) => "go into a collection".to_owned(),
                _ => "fail as an operand".to_owned(),
            };
            return self.fallback(module, spot, levels).unwrap_or(Err(what));
        }
        self.argument(module, spot, keys)
    }

    /// What comes of null at `keys` in the value of the attribute.
    fn argument(&self, module: &'m Module, spot: &Spot<'m>, keys: Vec<String>) -> Next<'m> {
        let (context, holder, name) = (self.survey.context, &spot.holder.address, spot.attribute.name());
        let (is_own, snapshot) = (spot.blocks.len() == 1, context.snapshot);
        match holder.kind() {
            Kind::Local => Ok(vec![Carrier { module, address: holder.clone(), keys }]),
            _ if matches!(name, "count" | "for_each") => Err(format!("be in a `{name}`")),
            Kind::Output if is_own => {
                let keys = [&[holder.name().to_owned()], &keys[..]].concat();
                let calls =
                    snapshot.calls_to(&module.dir, Reach::Repository).into_iter().filter(|_| keys.len() <= MOST_KEYS);
                Ok(calls
                    .map(|call| Carrier { module: call.caller, address: call.block.address(), keys: keys.clone() })
                    .collect())
            }
            Kind::Module if is_own => {
                let callee =
                    snapshot.certain_call(&module.dir, holder).and_then(|call| snapshot.module(&call.callee).ok());
                let module = callee.ok_or(format!("be `{name}` of a module that is out of sight"))?;
                let address = Address::new(Kind::Variable, "", name);
                let written = |name| Some(module.definition(&address)?.attribute(name)?.value_text());
                match (keys.is_empty() && written("nullable").is_some_and(|flag| flag == "false"), written("default")) {
                    (true, Some(_)) => Ok(Vec::new()),
                    (true, None) => Err(format!("be `{name}`, which is not nullable,")),
                    _ => Ok(vec![Carrier { module, address, keys }]),
                }
            }
            Kind::Resource | Kind::Data => {
                let blocks = spot.blocks[1..].iter().map(|block| block.name()).filter(|name| *name != "content");
                let path = Vec::from_iter(blocks.chain([name]));
                let schema = context.inputs.schemas.candidates(module, &spot.definition(module)).next();
                match schema.as_ref().and_then(|schema| schema.root.field_at(&path)) {
                    Some(field) if field.required && keys.is_empty() => Err(format!("be the required `{name}`")),
                    Some(field) if holder.kind() == Kind::Resource && is_own && !field.computed => Ok(vec![Carrier {
                        module,
                        address: holder.clone(),
                        keys: [vec![name.to_owned()], keys].concat(),
                    }]),
                    // Without its filter, a data source finds something else.
                    Some(_) if holder.kind() == Kind::Resource => Ok(Vec::new()),
                    _ => Err(format!("be `{name}`, which may need a value,")),
                }
            }
            _ => Err(format!("be `{name}`, which may need a value,")),
        }
    }
}

/// Whether a `condition` fails unless the expression that is `levels` above the reference holds.
fn is_demanded(spot: &Spot, levels: usize) -> bool {
    let mut outer = spot.way.iter().rev().skip(levels + 1);
    spot.attribute.name() == "condition"
        && outer.all(|it| matches!(it.kind, ExprKind::Parenthesised(_) | ExprKind::Binary(BinaryOperator::And, _)))
}

/// `coalesce` passes over an empty string as it does over null.
fn may_be_filled(argument: &Expr) -> bool {
    !matches!(argument.kind, ExprKind::Null) && argument.as_str() != Some("")
}
