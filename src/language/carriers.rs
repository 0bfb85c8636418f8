//! The code that may hold a part of a value: through locals, loops, and the arguments and outputs of local modules.
//! It errs towards too much, as it only decides whether a fix is safe.

use std::collections::HashSet;

use crate::model::{Declaration, Kind, Module, Reach, Snapshot};
use crate::references::{Place, Role, Scope, address_of, walk, with_locals};
use crate::syntax::{Access, Attribute, Expr, ExprKind};
use crate::text::Location;

/// The value at `keys` in what `module` calls `address`.
pub struct Carrier<'m> {
    pub module: &'m Module,
    pub address: String,
    pub keys: Vec<String>,
}

impl<'m> Carrier<'m> {
    /// The first code that holds `word` and takes something that is made of the value. `taken` gives what a part takes.
    pub fn first_use(
        self,
        snapshot: &'m Snapshot,
        word: &str,
        taken: impl Fn(&Expr) -> Vec<&Expr>,
    ) -> Option<Location> {
        let (mut pending, mut seen, mut found) = (vec![self], HashSet::new(), None);
        while let Some(carrier) = pending.pop().filter(|_| found.is_none()) {
            if !seen.insert((&carrier.module.dir, carrier.address.clone(), carrier.keys.clone())) {
                continue;
            }
            carrier.each_argument(word, &mut |holder, attribute, value, carries| {
                value.walk(&mut |part| {
                    if found.is_none() && taken(part).into_iter().any(carries) {
                        found = Some(Location::new(&attribute.file, part.span));
                    }
                });
                if hands_over(holder) && carries(value) {
                    pending.extend(carrier.next(snapshot, holder, attribute.name()));
                }
            });
        }
        found
    }

    /// Visits each argument that holds `word` or hands a value over, with a test of whether code there may hold the value.
    fn each_argument(
        &self,
        word: &str,
        visit: &mut impl FnMut(&Declaration, &Attribute, &Expr, &dyn Fn(&Expr) -> bool),
    ) {
        if self.module.files_mentioning(&self.address).next().is_none() {
            return;
        }
        for holder in self.module.all_declarations() {
            // The loop variables that may hold it. A loop's collection comes before what is inside the loop.
            let mut variables: Vec<String> = Vec::new();
            let carries =
                |variables: &[String], code: &Expr| variables.iter().any(|name| code.reads(name)) || self.is_in(code);
            let repeater = holder.block.body.attribute("for_each").filter(|_| holder.local.is_none());
            variables.extend(repeater.and_then(|it| it.expr().ok()).filter(|it| self.is_in(it)).map(|_| "each".into()));
            walk(&holder, &mut Scope::default(), &mut |Place { attribute, block, role }, _: &mut Scope<()>| {
                let is_wanted =
                    role == Role::Collection || hands_over(&holder) || attribute.value_text().contains(word);
                let Some(value) = is_wanted.then(|| attribute.expr().ok()).flatten() else { return };
                if role == Role::Collection && carries(&variables, value) {
                    variables.push(block.iterator().into_owned());
                }
                value.walk(&mut |part| {
                    if let ExprKind::For(each) = &part.kind
                        && carries(&variables, &each.collection)
                    {
                        variables.push(each.value_name.clone());
                    }
                });
                visit(&holder, attribute, value, &|code| carries(&variables, code));
            });
        }
    }

    /// Whether `code` reads the value, directly or through locals.
    fn is_in(&self, code: &Expr) -> bool {
        let references = with_locals(self.module, code).into_iter().flat_map(Expr::free_references);
        references.filter_map(Expr::as_reference).any(|(root, steps)| {
            address_of(root, steps.iter().map(Access::name))
                .is_some_and(|(read, used)| *read == *self.address && may_lead_to(&steps[used..], &self.keys))
        })
    }

    /// What holds the value on the other side of the argument `name` of a call or an output.
    fn next(&self, snapshot: &'m Snapshot, holder: &Declaration, name: &str) -> Vec<Self> {
        if holder.address.kind() == Kind::Output {
            let calls = snapshot.calls_to(&self.module.dir, Reach::Repository).into_iter();
            let keys = vec![holder.address.name().to_owned()];
            return calls
                .map(|it| Self { module: it.caller, address: it.block.address().into(), keys: keys.clone() })
                .collect();
        }
        let call = snapshot.certain_call(&self.module.dir, &holder.address);
        let callee = call.and_then(|call| snapshot.module(&call.callee).ok());
        Vec::from_iter(callee.map(|module| Self { module, address: format!("var.{name}"), keys: Vec::new() }))
    }
}

fn hands_over(holder: &Declaration) -> bool {
    matches!(holder.address.kind(), Kind::Module | Kind::Output)
}

/// A step with no name may pick a key, or an element, which `keys` do not count.
fn may_lead_to(steps: &[Access], keys: &[String]) -> bool {
    let (Some((step, steps)), Some((key, inner))) = (steps.split_first(), keys.split_first()) else { return true };
    match step.name() {
        Some(name) => name == key && may_lead_to(steps, inner),
        None => may_lead_to(steps, inner) || may_lead_to(steps, keys),
    }
}
