//! Input variables: every value that the repository or the user gives one.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use super::types::Type;
use super::{Evaluator, Scope, Value};
use crate::model::{Call, Module, Resource};
use crate::prose::{count, series};
use crate::syntax::File;

/// What a variable is taken to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variables {
    /// Anything of its type, so that a result holds for every input.
    Unknown,
    /// What callers, variable files and its default give it.
    Supplied,
    /// The same, where an empty default stands for itself, and not for what others may pass.
    Given,
}

/// What indexing another module is charged, in steps.
const CALLER_COST: usize = 100;

/// Each variable file with whether it is certain to be used, or why one cannot be read.
type VariableFiles = Result<Vec<(Arc<File>, bool)>, String>;

#[derive(Default)]
pub(super) struct Sources<'a> {
    callers: OnceCell<Vec<(Evaluator<'a>, Vec<Resource<'a>>)>>,
    files: OnceCell<VariableFiles>,
    /// Where each variable's values came from, in words.
    pub origins: RefCell<HashMap<String, String>>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator for `callee`, as if `call`, which is in this module, were its only one.
    pub fn entering(self, call: Resource<'a>, callee: &'a Module) -> Self {
        let inner = Self { budget: self.budget.clone(), ..Self::new(callee, self.context, Variables::Given) };
        Self { sources: Sources { callers: vec![(self, vec![call])].into(), ..Sources::default() }, ..inner }
    }

    pub fn variable(&self, name: &str) -> Value {
        let address = format!("var.{name}");
        let Some(declared) = self.module.definition(&address) else {
            return Value::unknown(format!("{address} is not declared"));
        };
        let constant = |name| declared.attribute(name).map(|attribute| self.attribute(attribute, &Scope::default()));
        if constant("sensitive").is_some_and(|flag| flag.outcomes().1) || constant("ephemeral").is_some() {
            self.budget.saw_sensitive.set(true);
        }
        let wanted = declared.attribute("type").and_then(|written| written.expr().ok()).map_or(Type::Any, Type::of);
        let open = |why: &str| wanted.convert(&Value::unknown(format!("{address} {why}")));
        if self.variables == Variables::Unknown {
            return open("is an input");
        }
        let (mut values, mut origins, is_always_given) = match self.given(name) {
            Ok(given) => given,
            Err(why) => {
                self.budget.unreadable.borrow_mut().insert(why.clone());
                return open(&why);
            }
        };
        let default = constant("default");
        match &default {
            Some(default) if values.is_empty() && self.variables == Variables::Supplied => {
                let empty = Value::unknown(format!("{address} has only an empty default"));
                self.sources.origins.borrow_mut().insert(address, "its default".to_owned());
                return wanted.with_open_parts(default, &empty);
            }
            None if values.is_empty() => return open("has no default, and no caller or variable file here sets it"),
            Some(default) if !is_always_given => {
                values.push(default.clone());
                origins.push("its default".to_owned());
            }
            _ => {}
        }
        self.sources.origins.borrow_mut().insert(address, series(origins));
        let for_null = default.filter(|_| constant("nullable") == Some(Value::Bool(false))).unwrap_or(Value::Null);
        let values = values
            .iter()
            .flat_map(Value::alternatives)
            .map(|value| if *value == Value::Null { &for_null } else { value });
        Value::either(values.map(|value| wanted.convert(value)))
    }

    /// The values given for a variable, where they are from, and whether they leave its default unused.
    ///
    /// A parser's message, or the reason why a value is not a constant, may quote a secret, so neither is passed on.
    fn given(&self, name: &str) -> Result<(Vec<Value>, Vec<String>, bool), String> {
        let (mut values, mut origins) = (Vec::new(), Vec::new());
        let (mut calls, mut passing) = (0, 0);
        let all = self.callers().iter().flat_map(|(caller, calls)| calls.iter().map(move |call| (caller, call)));
        // A call with no instance passes nothing, but if there is no other, its arguments are all there is to go by.
        let (idle, active): (Vec<_>, Vec<_>) = all.partition(|(caller, call)| caller.has_empty_for_each(call));
        for (caller, call) in if active.is_empty() { idle } else { active } {
            calls += 1;
            if let Some(argument) = call.attribute(name) {
                passing += 1;
                values.extend(caller.instances(call).iter().map(|scope| caller.attribute(argument, scope)));
            }
        }
        origins.extend((passing > 0).then(|| count(passing, "module call")));
        let (mut units, dir) = (0, &self.module.dir);
        for unit in self.context.snapshot.units_of(dir, self.reach).into_iter().filter(|unit| unit.names(dir)) {
            let (inputs, is_given) = self.inputs_of(unit, name);
            (calls, passing, units) =
                (calls + 1, passing + usize::from(is_given), units + usize::from(!inputs.is_empty()));
            values.extend(inputs);
        }
        origins.extend((units > 0).then(|| count(units, "Terragrunt unit")));
        let mut is_always_given = calls > 0 && passing == calls;
        for (file, is_certain) in self.variable_files().as_ref().map_err(String::clone)? {
            // In UTF-16 the name would not be found.
            if !file.source.mentions(name) && !file.source.mentions("\0") {
                continue;
            }
            if let Some(problem) = file.problem() {
                let (file, line) = (file.source.name(), problem.line.unwrap_or(1));
                return Err(format!("may be set in {file}, which is not UTF-8 or has a syntax error at line {line}"));
            }
            if let Some(setting) = file.body().attribute(name) {
                let value = setting.expr().ok().map(super::constant).filter(Value::is_known);
                values.push(
                    value.ok_or_else(|| {
                        format!("is set at {} to something that is not a constant", setting.location())
                    })?,
                );
                self.budget.saw_sensitive.set(true);
                origins.push(file.source.name().into_owned());
                is_always_given |= *is_certain && calls == 0;
            }
        }
        Ok((values, origins, is_always_given))
    }

    fn callers(&self) -> &[(Evaluator<'a>, Vec<Resource<'a>>)] {
        self.sources.callers.get_or_init(|| {
            let calls = self.context.snapshot.calls_to(&self.module.dir, self.reach);
            let callers = calls.chunk_by(Call::has_same_caller).map(|calls| {
                // Once the budget is spent, the caller's arguments come out unknown.
                _ = self.budget.spend(CALLER_COST);
                let evaluator = Evaluator::new(calls[0].caller, self.context, self.variables);
                (
                    Evaluator { budget: self.budget.clone(), reach: self.reach, ..evaluator },
                    calls.iter().map(|call| call.block.clone()).collect(),
                )
            });
            callers.collect()
        })
    }

    fn variable_files(&self) -> &VariableFiles {
        self.sources.files.get_or_init(|| {
            // A module that examples call is often run by itself too, so the user's files count in every module.
            let mut files: Vec<_> = self.context.inputs.var_files.iter().map(|file| (file.clone(), true)).collect();
            for path in self.context.snapshot.variable_files(&self.module.dir) {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let file = self
                    .context
                    .read(path)
                    .map_err(|error| format!("may be set in {name}, which cannot be read: {error}"))?
                    .clone();
                let stem = name.trim_end_matches(".json").trim_end_matches(".tfvars");
                files.push((
                    file,
                    path.parent() == Some(&self.module.dir) && (stem == "terraform" || stem.ends_with(".auto")),
                ));
            }
            Ok(files)
        })
    }
}
