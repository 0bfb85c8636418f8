//! Deals a tree's blocks out to files of every kind.

use std::collections::BTreeMap;

use super::code::{Argument, Block, Era};
use super::dice::{Dice, Feature};
use super::module::Module;
use super::test_file;

/// Each file's body, by its path.
pub struct Files {
    bodies: BTreeMap<String, Block>,
    line_end: &'static str,
}

impl Files {
    pub fn of(dice: &Dice, modules: &[Module]) -> Self {
        let line_end = if dice.has(Feature::Crlf) { "\r\n" } else { "\n" };
        let mut files = Self { bodies: BTreeMap::new(), line_end };
        for module in modules {
            module.blocks.iter().for_each(|block| files.place(dice, &module.dir, block.clone()));
            for name in &module.settings {
                let path = dice.pick(&["terraform.tfvars", "a.auto.tfvars"]).to_owned() + json_suffix(dice);
                files.body(path).arguments.push((name.clone(), Argument::Literal(format!("setting of {name}").into())));
            }
            // OpenTofu reads this in place of its twin.
            let twin = files.bodies.get(&format!("{}/main.tf", module.dir)).filter(|_| dice.uses(Feature::Tofu, 70));
            files.bodies.extend(twin.cloned().map(|twin| (format!("{}/main.tofu", module.dir), twin)));
        }
        if dice.has(Feature::Tests) {
            files.body(dice.pick(&["tests/a.tftest.hcl", "a.tftest.hcl"]).to_owned()).blocks =
                test_file::blocks(dice, modules);
        }
        files
    }

    fn body(&mut self, path: String) -> &mut Block {
        self.bodies.entry(path).or_default()
    }

    fn place(&mut self, dice: &Dice, dir: &str, mut block: Block) {
        if dice.uses(Feature::Overrides, 25)
            && let Some(overriding) = split_override(dice, &mut block)
        {
            let name = dice.pick(&["override.tf", "a_override.tf"]);
            self.body(format!("{dir}/{name}{}", json_suffix(dice))).blocks.push(overriding);
        }
        let name = dice.pick(&["main.tf", "main.tf", "other.tf"]);
        self.body(format!("{dir}/{name}{}", json_suffix(dice))).blocks.push(block);
    }

    pub fn texts(&self, era: Era) -> impl Iterator<Item = (&String, String)> {
        self.bodies.iter().map(move |(path, body)| {
            let mut body = body.clone();
            body.blocks.retain(|block| era == Era::Now || !block.is_recent);
            let text = if path.ends_with(".json") { format!("{:#}\n", body.json_body()) } else { body.native_body("") };
            (path, era.choose(&text).replace('\n', self.line_end))
        })
    }
}

fn json_suffix(dice: &Dice) -> &'static str {
    if dice.uses(Feature::Json, 20) { ".json" } else { "" }
}

/// Repeats `block`'s last expression in a block that overrides it, and perhaps blanks the original.
fn split_override(dice: &Dice, block: &mut Block) -> Option<Block> {
    let is_expression = |(name, argument): &&mut (String, Argument)| {
        matches!(argument, Argument::Expression(_)) && !["count", "for_each"].contains(&name.as_str())
    };
    let overridden = block.arguments.iter_mut().rfind(is_expression)?;
    let arguments = vec![overridden.clone()];
    if dice.chance(50) {
        overridden.1 = Argument::Expression("null".to_owned());
    }
    Some(Block { kind: block.kind, labels: block.labels.clone(), arguments, ..Block::default() })
}
