//! One tree under one program: apply it, make a chain of changes, and plan. Then let `tfmod moved` find the moves.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::bench::Bench;
use super::change::Change;
use super::dice::{Dice, Feature};
use super::files::Files;
use super::{module, plan, rediscovery, survey};
use crate::tools::Terraform;

const SHORTEST_CHAIN: usize = 4;
const LONGEST_CHAIN: usize = 8;
/// Of so many trees, OpenTofu judges one, besides those with files that only it reads.
const TREES_FOR_OPENTOFU: u64 = 10;

#[derive(Default)]
pub struct Trial {
    pub seed: u64,
    pub program: &'static str,
    pub steps: Vec<(Change, Outcome)>,
    /// How many objects the chain moved, and for how many of them `tfmod moved` wrote the blocks again.
    pub moved_objects: usize,
    pub found_objects: usize,
    pub fault: Option<String>,
}

pub enum Outcome {
    Made,
    NothingToDo,
    Refused(String),
}

pub fn of_seed(seed: u64) -> Vec<Trial> {
    let is_for_both = seed.is_multiple_of(TREES_FOR_OPENTOFU) || Dice::new(seed).has(Feature::Tofu);
    Terraform::BOTH[..if is_for_both { 2 } else { 1 }].iter().map(|program| Trial::of(seed, program)).collect()
}

impl Trial {
    fn of(seed: u64, program: &'static str) -> Self {
        let (mut trial, dice) = (Self { seed, program, ..Self::default() }, Dice::new(seed));
        let (files, mut bench) = (Files::of(&dice, &module::tree(&dice)), Bench::new(program, &dice));
        if let Err(error) = trial.run(&dice, &files, &mut bench) {
            trial.fault = Some(format!("seed {seed}, {program}, kept in {}: {error:#}", bench.keep().display()));
        }
        trial
    }

    fn run(&mut self, dice: &Dice, files: &Files, bench: &mut Bench) -> Result<()> {
        bench.prepare(files).context("the generator made a tree that does not apply")?;
        for _ in 0..SHORTEST_CHAIN + dice.below(LONGEST_CHAIN - SHORTEST_CHAIN + 1) {
            let change = Change::random(dice, &survey::of(&bench.tree()));
            let outcome = bench.make(&change).with_context(|| after(self.made().into_iter().chain([&change])))?;
            self.steps.push((change, outcome));
        }
        let plan = match judge(bench, &self.made()) {
            Ok(plan) => plan,
            Err(error) => {
                *bench = Bench::new(self.program, dice);
                self.replay(files, bench)?;
                return Err(error.context("a second try passes"));
            }
        };
        self.rediscover(bench, &plan).with_context(|| format!("{}, and `tfmod moved`", after(self.made())))
    }

    fn made(&self) -> Vec<&Change> {
        self.steps.iter().filter(|(_, outcome)| matches!(outcome, Outcome::Made)).map(|(change, _)| change).collect()
    }

    /// Fails at the first step that is at fault, which `git diff` then shows. A chain that passes needs only one plan.
    fn replay(&self, files: &Files, bench: &Bench) -> Result<()> {
        bench.prepare(files)?;
        judge(bench, &[]).context("the generator made a tree that does not settle")?;
        let made = self.made();
        for (index, change) in made.iter().enumerate() {
            bench.git("add --all");
            bench.make(change)?;
            judge(bench, &made[..=index]).with_context(|| after(made[..=index].iter().copied()))?;
        }
        Ok(())
    }

    fn rediscover(&mut self, bench: &Bench, right: &Value) -> Result<()> {
        self.moved_objects = rediscovery::moved_objects(right);
        bench.git("add --all");
        bench.rewrite(rediscovery::without_new_blocks);
        if !matches!(bench.make(&Change::codemod("moved", "moved"))?, Outcome::Made) {
            return Ok(());
        }
        bench.rewrite_state(rediscovery::without_aliases);
        let plan = bench.plan()?;
        self.found_objects = rediscovery::found_objects(right, &plan)?;
        if rediscovery::is_complete(right, &plan) { ensure_empty(&plan, &self.made()) } else { Ok(()) }
    }
}

/// Gives the plan.
fn judge(bench: &Bench, made: &[&Change]) -> Result<Value> {
    bench.init()?;
    let plan = bench.plan()?;
    ensure_empty(&plan, made)?;
    bench.test()?;
    Ok(plan)
}

fn ensure_empty(plan: &Value, made: &[&Change]) -> Result<()> {
    let differences = plan::differences(plan, made);
    ensure!(differences.is_empty(), "the plan is not empty: {}", differences.join("; "));
    Ok(())
}

fn after<'a>(changes: impl IntoIterator<Item = &'a Change>) -> String {
    format!("after {}", Vec::from_iter(changes.into_iter().map(|it| format!("`tfmod {}`", it.arguments))).join(", "))
}
