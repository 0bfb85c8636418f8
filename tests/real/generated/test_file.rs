//! A file for `terraform test` that passes, and that names things in the modules.

use super::code::{Argument, Block};
use super::dice::Dice;
use super::module::Module;
use super::value::{FALLBACK, Shape};

pub fn blocks(dice: &Dice, modules: &[Module]) -> Vec<Block> {
    let (root, children) = modules.split_last().unwrap();
    let mut blocks = Vec::new();
    if dice.chance(40) {
        blocks.push(variables(root));
    }
    blocks.push(run(dice, "root", root));
    let is_validated = |block: &&Block| block.kind == "variable" && !block.blocks.is_empty();
    if let Some(name) = root.blocks.iter().find(is_validated).map(|variable| &variable.labels[0]) {
        let failures = Argument::BareList(vec![format!("var.{name}")]);
        let rejects = Block::new("run", &["rejects"]).bare("command", "plan").argument("expect_failures", failures);
        blocks.push(rejects.holding(Block::new("variables", &[]).literal(name, FALLBACK)));
    }
    if !children.is_empty() && dice.chance(50) {
        let child = &children[dice.below(children.len())];
        let source = Block::new("module", &[]).literal("source", format!("./{}", child.dir));
        blocks.push(run(dice, "child", child).holding(source));
    }
    blocks
}

fn variables(module: &Module) -> Block {
    let set = |block: Block, (name, shape): &(String, Shape)| {
        block.with(name, shape.written_out(&mut || "\"tested\"".to_owned()))
    };
    module.inputs.iter().fold(Block::new("variables", &[]), set)
}

fn run(dice: &Dice, name: &str, module: &Module) -> Block {
    let (output, shape) = dice.pick(&module.outputs);
    let values = [dice.pick(&module.values), dice.pick(&module.values), shape.of(format!("output.{output}"))];
    let assertions = values.map(|value| Block::condition("assert", &value.text(dice)));
    assertions.into_iter().fold(Block::new("run", &[name]).holding(variables(module)), Block::holding)
}
