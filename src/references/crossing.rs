//! Follows values out of their module: through outputs into callers, and through arguments into the modules called.

use std::collections::HashMap;

use super::exported::is_plain;
use super::flow::{Flow, Layer};
use super::trace::{Followed, Handover, Seeds, Tracer};
use super::uses::{Exit, Marked, Uses};
use crate::model::{Address, Call, Context, Kind, Module, Reach, Resource};
use crate::syntax::{Block, FileKind};

/// Past this many modules entered, a value escapes. Routes can double at each level of calls.
const MOST_CROSSINGS: usize = 2_000;

pub struct References {
    by_address: HashMap<Address, Uses>,
}

impl References {
    /// The uses of `targets`, which are definitions in `module`.
    pub fn of(context: Context, module: &Module, targets: &[Resource]) -> Self {
        let seed = |target: &Resource| (target.address(), vec![Flow::new(target.address()).repeated_by(target)]);
        let seeds = targets.iter().map(seed).collect();
        Self { by_address: Follower::run(context, module, targets, seeds, Followed::Value) }
    }

    pub fn to(&self, address: &str) -> &Uses {
        self.by_address.get(address).unwrap_or(Uses::none())
    }
}

impl Marked {
    /// Where a mark gets to that is inside `layers`, outermost first, in each instance of `target`.
    pub fn by(context: Context, module: &Module, target: &Resource, layers: Vec<Layer>) -> Self {
        let mark = layers.into_iter().rfold(Flow::new(target.address()), Flow::within).repeated_by(target);
        let seeds = Seeds::from([(target.address(), vec![mark])]);
        let mut uses = Follower::run(context, module, std::slice::from_ref(target), seeds, Followed::Mark);
        uses.remove(&target.address()).unwrap_or_default().marked
    }
}

struct Follower<'a> {
    followed: Followed,
    context: Context<'a>,
    home: &'a Module,
    targets: HashMap<Address, &'a Resource<'a>>,
    uses: HashMap<Address, Uses>,
    crossings: usize,
}

impl<'a> Follower<'a> {
    fn run(
        context: Context<'a>,
        home: &'a Module,
        targets: &'a [Resource<'a>],
        seeds: Seeds,
        followed: Followed,
    ) -> HashMap<Address, Uses> {
        let targets = targets.iter().map(|target| (target.address(), target)).collect();
        let mut follower = Self { followed, context, home, targets, uses: HashMap::new(), crossings: 0 };
        follower.follow(home, seeds, &[]);
        follower.uses
    }

    /// `entered_by` holds the calls that the values came down through, which is the only way that they go back up.
    fn follow(&mut self, module: &Module, seeds: Seeds, entered_by: &[Call<'a>]) {
        let snapshot = self.context.snapshot;
        let tests = snapshot.tests_of(&module.dir);
        let runs = tests.iter().flat_map(|test| &test.runs).filter(|(_, dir)| dir.as_ref() == Some(&module.dir));
        let queries = snapshot.files_in(&module.dir, FileKind::Query).into_iter().flat_map(|file| file.body().blocks());
        let companions: Vec<&Block> = runs.map(|(run, _)| *run).chain(queries).collect();

        let (mut outputs, mut arguments) = (Vec::new(), Vec::new());
        for mut handover in Tracer::run(module, &companions, seeds, self.followed, &mut self.uses) {
            handover.flows.retain(|flow| self.followed == Followed::Mark || self.may_hold_more(flow));
            match handover.holder.kind() {
                _ if handover.flows.is_empty() => {}
                Kind::Output => outputs.push(handover),
                _ => arguments.push(handover),
            }
        }
        arguments
            .chunk_by(|a, b| a.holder == b.holder)
            .for_each(|arguments| self.go_down(module, arguments, entered_by));
        if !outputs.is_empty() {
            self.go_up(module, &companions, outputs, entered_by);
        }
    }

    /// Whether anything could still be read out of the value. Most outputs and arguments are plain ids.
    fn may_hold_more(&self, flow: &Flow) -> bool {
        let names = flow.names();
        let Some(target) = self.targets.get(&flow.address).filter(|_| !names.is_empty()) else { return true };
        !is_plain(self.context, self.home, target, &names)
    }

    fn may_cross(&mut self, count: usize) -> bool {
        self.crossings += count;
        self.crossings <= MOST_CROSSINGS
    }

    fn go_up(&mut self, module: &Module, companions: &[&Block], outputs: Vec<Handover>, entered_by: &[Call<'a>]) {
        let snapshot = self.context.snapshot;
        let as_seed = |output: &Handover| (output.holder.clone(), output.flows.clone());
        Tracer::run(
            &Module::new(&module.dir, Vec::new(), None),
            companions,
            outputs.iter().map(as_seed).collect(),
            self.followed,
            &mut self.uses,
        );

        let (calls, entered_by) = match entered_by {
            [earlier @ .., last] => (vec![last.clone()], earlier),
            [] => (snapshot.possible_calls_to(&module.dir), entered_by),
        };
        // A root module's outputs are read from its state, out of sight.
        let has_state = module.has_own_state()
            || !snapshot.launchers_of(&module.dir).is_empty()
            || !snapshot.local_states(&module.dir).is_empty();
        let is_root = calls.is_empty() || has_state;
        let is_followed = self.may_cross(calls.len());
        if is_root || !is_followed {
            let exit = match is_followed || calls.is_empty() {
                true if has_state => Exit::State,
                true => Exit::Output,
                false => Exit::Code,
            };
            outputs.iter().for_each(|output| output.escape(&mut self.uses, &exit));
        }
        for output in outputs.iter().filter(|_| is_root && self.followed == Followed::Mark) {
            let uses = self.uses.entry(output.flows[0].address.clone()).or_default();
            uses.marked.outputs.push((module.dir.clone(), output.holder.clone()));
        }
        for calls in calls.chunk_by(Call::has_same_caller).filter(|_| is_followed) {
            let seed = |call: &Call| {
                let flows = outputs.iter().flat_map(|output| {
                    let field = Layer::Field(output.holder.name().to_owned());
                    output.flows.iter().map(move |flow| flow.clone().within(field.clone()))
                });
                let flows = flows.map(|flow| flow.repeated_by(&call.block).shared_if(!call.is_certain));
                (call.block.address(), flows.collect())
            };
            self.follow(calls[0].caller, calls.iter().map(seed).collect(), entered_by);
        }
    }

    /// `arguments` are those of one call.
    fn go_down(&mut self, module: &Module, arguments: &[Handover], entered_by: &[Call<'a>]) {
        let snapshot = self.context.snapshot;
        let call = snapshot.certain_call(&module.dir, &arguments[0].holder).filter(|_| self.may_cross(1));
        let Some((callee, call)) = call.and_then(|call| Some((snapshot.module(&call.callee).ok()?, call))) else {
            for argument in arguments.iter().filter(|_| self.followed == Followed::Mark) {
                let uses = self.uses.entry(argument.flows[0].address.clone()).or_default();
                uses.marked.arguments.push(argument.location.clone());
            }
            return arguments.iter().for_each(|argument| argument.escape(&mut self.uses, &Exit::Code));
        };
        let has_other_calls = snapshot.calls_to(&callee.dir, Reach::Repository).len() > 1;
        let mut seeds = Seeds::new();
        for argument in arguments {
            let address = Address::new(Kind::Variable, "", &argument.name);
            let written = |variable: &Resource, name| {
                variable.attribute(name).map(|attribute| attribute.value_text().into_owned())
            };
            // An object type picks attributes by name, and drops the rest.
            let keeps = |wanted: String| match self.followed {
                Followed::Value => !wanted.contains("object"),
                Followed::Mark => {
                    !wanted.contains("object") || argument.flows.iter().any(|flow| flow.is_under(&wanted))
                }
            };
            match callee.definition(&address).filter(|variable| written(variable, "type").is_none_or(keeps)) {
                Some(variable) => {
                    let has_default =
                        written(&variable, "default").is_some_and(|it| !["null", "[]", "{}"].contains(&&*it));
                    let flows =
                        argument.flows.iter().map(|flow| flow.clone().shared_if(has_default || has_other_calls));
                    seeds.insert(address, flows.collect());
                }
                None => {
                    let wanted = callee.definition(&address).and_then(|variable| written(&variable, "type"));
                    argument.escape(&mut self.uses, &wanted.map_or(Exit::Code, Exit::Typed));
                }
            }
        }
        self.follow(callee, seeds, &[entered_by, &[call]].concat());
    }
}
