//! The sets of inputs that the repository shows a module to be run with.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use crate::eval::{Evaluator, Value};
use crate::model::state::State;
use crate::model::{Address, Context, Kind, Module, Reach};
use crate::references::{Home, address_of, with_locals};
use crate::rewrite::code::Code;
use crate::syntax::{Access, Expr};

const MOST_ENVIRONMENTS: usize = 256;

/// Expressions, each with the value that it is taken to have.
pub type Assumed = Vec<(String, Value)>;

/// One value for each of some variables.
pub struct Environment<'m> {
    pub assumed: Assumed,
    evaluator: Evaluator<'m>,
}

impl Environment<'_> {
    pub fn value(&self, code: &Code) -> Value {
        value(&self.evaluator, code)
    }

    pub fn count(&self, code: &Code) -> Option<usize> {
        self.value(code).as_text()?.parse().ok()
    }
}

fn value(evaluator: &Evaluator, code: &Code) -> Value {
    code.expr().map_or_else(|| Value::unknown("it cannot be parsed"), |expr| evaluator.eval_next(expr))
}

pub struct Environments<'m> {
    pub module: &'m Module,
    pub context: Context<'m>,
    certain: Evaluator<'m>,
    deployed: Evaluator<'m>,
    by_variables: RefCell<HashMap<BTreeSet<Address>, Rc<[Environment<'m>]>>>,
}

impl<'m> Environments<'m> {
    pub fn new(module: &'m Module, context: Context<'m>) -> Self {
        let (certain, deployed) = (Evaluator::certain(module, context), Evaluator::deployed(module, context));
        Self { module, context, certain, deployed, by_variables: RefCell::default() }
    }

    pub fn home(&self) -> Home<'m> {
        Home::new(self.context, self.module)
    }

    /// Its value for any input.
    pub fn certain(&self, code: &Code) -> Value {
        value(&self.certain, code)
    }

    /// Its values in all environments together.
    pub fn deployed(&self, code: &Code) -> Value {
        value(&self.deployed, code)
    }

    /// Each number that `count` can be for any input.
    pub fn possible_counts(&self, count: &Code) -> Option<Vec<usize>> {
        let value = self.certain(count);
        let counts = value.alternatives().iter().filter(|it| !it.is_error()).map(|it| it.as_text()?.parse().ok());
        counts.collect::<Option<Vec<_>>>().filter(|counts| !counts.is_empty())
    }

    /// Those that `codes` read, directly or through locals.
    pub fn variables_of<'c>(&self, codes: impl IntoIterator<Item = &'c Code>) -> BTreeSet<Address> {
        let codes = Vec::from_iter(codes);
        let exprs = codes.iter().filter_map(|code| code.expr()).flat_map(|expr| with_locals(self.module, expr));
        let references = exprs.flat_map(Expr::free_references).filter_map(Expr::as_reference);
        let addresses = references.filter_map(|(root, steps)| address_of(root, steps.iter().map(Access::name)));
        addresses.map(|(address, _)| address).filter(|address| address.kind() == Kind::Variable).collect()
    }

    /// Each combination of the values that `variables` are given. Past the limit there is one, which assumes nothing.
    pub fn over(&self, variables: &BTreeSet<Address>) -> Rc<[Environment<'m>]> {
        let environment = |assumed: Assumed| {
            let assume =
                |evaluator: Evaluator<'m>, (name, value): &(String, Value)| evaluator.assuming(name, value.clone());
            Environment {
                evaluator: assumed.iter().fold(Evaluator::deployed(self.module, self.context), assume),
                assumed,
            }
        };
        let all =
            || self.combinations(variables).unwrap_or_else(|| vec![Vec::new()]).into_iter().map(environment).collect();
        self.by_variables.borrow_mut().entry(variables.clone()).or_insert_with(all).clone()
    }

    /// The one that stands for any input.
    pub fn any(&self) -> Environment<'m> {
        Environment { assumed: Vec::new(), evaluator: Evaluator::certain(self.module, self.context) }
    }

    /// Whether [`over`](Self::over) gave up.
    pub fn are_too_many(&self, variables: &BTreeSet<Address>) -> bool {
        self.over(variables)[0].assumed.is_empty() && variables.iter().any(|it| self.is_given(it))
    }

    fn is_given(&self, variable: &Address) -> bool {
        self.home().inputs(variable.name()).next().is_some()
            || !self.context.snapshot.launchers_of(&self.module.dir).is_empty()
    }

    fn combinations(&self, variables: &BTreeSet<Address>) -> Option<Vec<Assumed>> {
        let mut all = vec![Vec::new()];
        for variable in variables.iter().filter(|variable| self.is_given(variable)) {
            let given = self.deployed(&Code::written(variable));
            let with = |earlier: &Assumed, value: &Value| [&earlier[..], &[(variable.into(), value.clone())]].concat();
            let values = || given.alternatives().iter().filter(|value| !value.is_error() || given.is_error());
            all = all.iter().flat_map(|earlier| values().map(move |value| with(earlier, value))).collect();
            (all.len() <= MOST_ENVIRONMENTS).then_some(())?;
        }
        Some(all)
    }

    /// Whether code outside the repository may call the module, with inputs of its own.
    pub fn has_unseen_callers(&self) -> bool {
        let (snapshot, dir) = (self.context.snapshot, &self.module.dir);
        let is_run = |top: &Module| {
            snapshot.is_root(top)
                || !snapshot.launchers_of(&top.dir).is_empty()
                || !snapshot.local_states(&top.dir).is_empty()
                || self.context.inputs.states.iter().any(|state| is_state_of(top, state))
                || !self.context.variable_files(&top.dir).is_empty()
        };
        // Examples show a module that is published.
        let is_example = |top: &std::path::Path| {
            let relative = top.strip_prefix(self.context.repository).unwrap_or(top);
            top != dir && (top.starts_with(dir) || relative.iter().any(|part| part == "examples"))
        };
        snapshot
            .roots_of(dir, Reach::Repository)
            .iter()
            .any(|top| is_example(top) || !snapshot.module(top).is_ok_and(is_run))
    }
}

fn is_state_of(top: &Module, state: &State) -> bool {
    state.all_instances().any(|it| it.parts().next().is_some_and(|(block, _)| top.definition(block).is_some()))
}
